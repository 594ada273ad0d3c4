// All of the page's work is done here, by visit.py, one request at a time.
import published from "./published.js";
import { start } from "./runtime.js";

const CACHE = "/site/cache";
const MOST_KEPT = 60;
const listed = (files) => files.readdir(CACHE).filter((name) => name.endsWith(".module"));
const stamp = (files, name) => Number(files.stat(`${CACHE}/${name}`).size);

// What has been compiled or learnt here outlasts the visit, if the browser allows.
const shelf = self.caches?.open(`hulldown learnt ${location.href}`).catch(() => undefined);
const known = new Map();

async function recall(files) {
  for (const request of (await (await shelf)?.keys()) ?? []) {
    if (!request.url.includes(published.archive.slice(1))) continue; // a later edition may know more
    const content = await (await (await shelf).match(request)).arrayBuffer();
    files.writeFile(`${CACHE}/${request.url.split("/").pop()}`, new Uint8Array(content));
  }
}

async function keep(files) {
  const [store, changed] = [await shelf, listed(files).filter((name) => known.get(name) !== stamp(files, name))];
  if (!store || !changed.length) return;
  for (const name of changed) known.set(name, stamp(files, name));
  await Promise.all(changed.map((name) => store.put(`${published.archive}/${name}`, new Response(files.readFile(`${CACHE}/${name}`)))));
  for (const request of (await store.keys()).slice(0, -MOST_KEPT)) await store.delete(request);
}

const starting = start("visit", "Visit", (news) => postMessage({ news: JSON.parse(news) })).then(async (python) => {
  await recall(python.files).catch(() => {});
  for (const name of listed(python.files)) known.set(name, stamp(python.files, name));
  return python;
});

onmessage = async ({ data: request }) => {
  try {
    const { ask, files } = await starting;
    postMessage(ask(...request));
    keep(files).catch(() => {});
  } catch (failure) {
    console.error(failure);
    postMessage({ failure: String(failure.message ?? failure).trim().split("\n").pop() });
  }
};
