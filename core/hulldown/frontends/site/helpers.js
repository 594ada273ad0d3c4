// What the page's parts share: a worker, the browser's storage, and downloads.
export const $ = (id) => document.getElementById(id);

// Its `html` was escaped by Python. Any other error's message is only text.
class Fault extends Error {
  constructor(html) {
    super();
    this.html = html;
  }
}
export class Stopped extends Error {}

export function note(place, text, tone = "error") {
  const line = Object.assign(document.createElement("div"), { className: `hd-problem hd-${tone}`, textContent: text });
  place.replaceChildren(line);
}

export function complain(place, error) {
  if (error instanceof Fault) place.innerHTML = error.html;
  else if (!(error instanceof Stopped)) note(place, error.message);
}

// A worker, which starts when it is first asked something.
export class Remote {
  #worker;
  #waiting = [];

  ask(request, hear = () => {}) {
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, hear }));
  }
  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.stop(new Error("The game could not be loaded. Check the connection, and reload the page."));
    worker.onmessage = ({ data: { news, value, fault, failure } }) => {
      if (news) return this.#waiting[0].hear(news);
      const { resolve, reject } = this.#waiting.shift();
      if (failure) reject(new Error(`Something went wrong, and reloading the page may mend it: ${failure}`));
      else if (fault) reject(new Fault(fault));
      else resolve(value);
    };
    return worker;
  }
  stop(reason = new Stopped()) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }
}

// Several sites may share a host. A browser may also refuse to store anything.
const key = (name) => `hulldown ${new URL("..", import.meta.url).pathname} ${name}`;
const VERSION = 1;

export function stored(name) {
  try {
    const { version, value } = JSON.parse(localStorage.getItem(key(name)));
    return version === VERSION ? value : undefined;
  } catch {}
}

export function store(name, value) {
  try {
    localStorage.setItem(key(name), JSON.stringify({ version: VERSION, value }));
    return true;
  } catch {
    return false;
  }
}

export function download(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
