// The House rule tab. Its long jobs have a worker of their own, so that they can be stopped, and play can go on.
import { $, Remote, Stopped, complain, download, note, pause, store, stored } from "./helpers.js";
import { linkTo, ruleIn } from "./links.js";

const TYPING = 350; // milliseconds after the last key
const MOST_EARLIER = 12;
const title = (text) => /^\s*house rules\s+"([^"\n]*)"/m.exec(text)?.[1] ?? "Untitled";

export class Rule {
  #lab = new Remote();
  #job;
  #beginnings = [];

  constructor(remote, play) {
    this.remote = remote;
    $("text").value = stored("rule") ?? `house rules "My house rule" for ${document.body.dataset.game}\n\n`;
    $("text").oninput = () => this.#changed(TYPING);
    $("text").onscroll = () => ($("lines").scrollTop = $("text").scrollTop);
    $("text").onkeydown = (event) => event.key === "Enter" && this.#indent(event);
    $("beginnings").onchange = () => this.#replace($("beginnings").selectedOptions[0].rule);
    $("rule").addEventListener("click", ({ target }) => this.#goTo(target.closest("[data-line]")?.dataset));
    $("try-odds").onclick = () => this.#run("odds", $("distance").value);
    $("try-games").onclick = () => this.#run("verdict", $("tried").value);
    $("stop").onclick = () => this.#lab.stop();
    $("try-play").onclick = play;
    $("share").onclick = () => this.#share();
    $("keep").onclick = () => download("house_rule.rules", this.text);
    $("load").onchange = async () => {
      const [file] = $("load").files;
      if (file?.size > 1 << 20) note($("told"), "This file is too large to be a house rule.");
      else if (file) this.#replace(await file.text());
      $("load").value = "";
    };
  }
  get text() {
    return $("text").value;
  }

  // When the tab is shown.
  async open() {
    if (this.opened) return;
    this.opened = true;
    this.#changed(0);
    try {
      const { beginnings, names } = await this.remote.ask(["aids"]);
      this.#beginnings = beginnings;
      $("names").innerHTML = names;
      this.#offer();
      if (!this.#job) await this.#lab.ask(["warm", $("tried").value]);
    } catch (error) {
      complain($("told"), error);
    }
  }
  async follow(hash) {
    try {
      this.#replace(await ruleIn(hash));
      note($("told"), "This house rule came in a link.", "fine");
    } catch (error) {
      complain($("told"), error);
    }
  }

  // Editing

  #offer() {
    const own = (stored("earlier") ?? []).map((text) => ({ group: "What you wrote earlier", title: title(text), text }));
    const [menu, groups] = [$("beginnings"), new Map()];
    menu.replaceChildren(Object.assign(new Option("Start from a recipe…"), { disabled: true, selected: true }));
    for (const { group, title, text } of [...own, ...this.#beginnings]) {
      if (group && !groups.has(group)) groups.set(group, menu.appendChild(Object.assign(document.createElement("optgroup"), { label: group })));
      (groups.get(group) ?? menu).append(Object.assign(new Option(title), { rule: text }));
    }
  }
  // What was typed is never lost to a recipe or a link.
  #replace(text) {
    const old = stored("rule");
    if (old?.trim() && old !== text && !this.#beginnings.some((each) => each.text === old)) {
      store("earlier", [...new Set([old, ...(stored("earlier") ?? [])])].slice(0, MOST_EARLIER));
    }
    $("text").value = text;
    this.#changed(0);
    store("rule", this.text);
    this.#offer();
  }
  async #changed(wait) {
    const text = this.text;
    if (wait) store("rule", text);
    $("told").replaceChildren();
    $("link").hidden = true;
    $("results").classList.toggle("st-stale", text !== this.tried);
    $("problems").dataset.state = "checking";
    this.#number();
    await pause(wait);
    try {
      const checked = text === this.text && (await this.remote.ask(["check", text]));
      if (text !== this.text) return;
      $("problems").innerHTML = checked.problems;
      $("problems").dataset.state = checked.sound ? "sound" : "faulty";
      this.#number([...$("problems").querySelectorAll("[data-line]")].map((problem) => +problem.dataset.line));
    } catch (error) {
      complain($("problems"), error);
    }
  }
  #number(faulty = []) {
    const number = (_, at) => Object.assign(document.createElement(faulty.includes(at + 1) ? "mark" : "div"), { textContent: at + 1 });
    $("lines").replaceChildren(...this.text.split("\n").slice(0, 9999).map(number));
    $("lines").scrollTop = $("text").scrollTop;
  }
  #indent(event) {
    const line = this.text.slice(0, $("text").selectionStart).split("\n").pop();
    const margin = /^ */.exec(line)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
    if (margin && line.trim() && document.execCommand("insertText", false, `\n${margin}`)) event.preventDefault();
  }
  #goTo(spot) {
    if (!spot) return;
    const lines = this.text.split("\n");
    const start = lines.slice(0, spot.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    $("text").focus();
    $("text").setSelectionRange(start + Math.max(0, spot.column - 1), start + (lines[spot.line - 1] ?? "").length);
    $("text").scrollTop = ($("text").scrollHeight * (spot.line - 3)) / lines.length;
  }

  // Trying and sending

  async #run(job, setting) {
    if (this.#job) this.#lab.stop();
    if (this.tried !== this.text) for (const id of ["odds", "verdict"]) $(id).replaceChildren();
    const mine = (this.#job = {});
    const hear = ({ status, answer }) => (answer ? ($(job).innerHTML = answer) : ($("status").textContent = status));
    this.tried = this.text;
    $("results").classList.remove("st-stale");
    $(job).replaceChildren();
    $("running").hidden = false;
    $("full").hidden ||= job === "verdict";
    $("running").scrollIntoView({ block: "nearest" });
    hear({ status: "Getting the rules ready…" });
    try {
      const { answer, report } = await this.#lab.ask([job, this.text, setting], hear);
      hear({ answer });
      if (report) Object.assign($("full"), { hidden: false, onclick: () => download("balance.html", report, "text/html") });
    } catch (error) {
      if (!(error instanceof Stopped)) complain($(job), error);
    }
    if (this.#job === mine) [this.#job, $("running").hidden] = [undefined, true];
  }
  async #share() {
    try {
      Object.assign($("link"), { value: await linkTo(this.text), hidden: false }).select();
      const copied = await navigator.clipboard?.writeText($("link").value).then(() => true, () => false);
      note($("told"), copied ? "The link is copied. Paste it to a friend." : "Copy this link, and send it to a friend.", "fine");
    } catch (error) {
      complain($("told"), error);
    }
  }
}
