// The page: three tabs, which follow the address.
import { $, Remote } from "./helpers.js";
import { MARK } from "./links.js";
import { Play } from "./play.js";
import { Rule } from "./rule.js";

const TABS = ["rules", "play", "rule"];

const remote = new Remote();
const play = new Play(remote, () => rule.text);
const rule = new Rule(remote, () => {
  play.offer(true);
  location.hash = "play";
});

function route() {
  const link = location.hash.startsWith(MARK) && location.hash;
  if (link) history.replaceState(null, "", "#rule");
  const shown = TABS.find((tab) => location.hash === `#${tab}`) ?? "rules";
  document.body.dataset.tab = shown;
  for (const tab of TABS) $(`to-${tab}`).ariaCurrent = tab === shown ? "page" : null;
  scrollTo(0, 0);
  if (shown === "rule") rule.open();
  if (link) rule.follow(link);
}
addEventListener("hashchange", route);
route();

for (const link of $("sheets").querySelectorAll("[target=book]")) link.onclick = () => void ($("print").href = link.href);

// Once the large files have come, so that they are not fetched twice.
const keep = () => navigator.serviceWorker?.register("keeper.js").catch(() => {});
remote.ask(["ready"]).then(keep, keep);
