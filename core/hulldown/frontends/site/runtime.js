// Starts Python, with the package and the game in its file system.
import * as engine from "./browser.js";
import published from "./published.js";

const NODE = typeof process === "object" && Boolean(process.versions?.node) && !process.browser;
const address = (path) => new URL(path, import.meta.url);

async function unzipped(url) {
  const response = NODE ? new Response(await (await import("node:fs/promises")).readFile(url)) : await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched (${response.status})`);
  return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

// Far quicker than Python's tarfile, of which it reads only what archive.py writes.
function* untarred(tar) {
  const text = (start, length) => new TextDecoder().decode(tar.subarray(start, start + length)).split("\0")[0];
  for (let at = 0, longName = ""; tar[at]; ) {
    const size = parseInt(text(at + 124, 12), 8);
    const names = text(at + 156, 1) === "L";
    if (!names) yield [longName || text(at, 100), tar.subarray(at + 512, at + 512 + size)];
    longName = names ? text(at + 512, size) : "";
    at += 512 + Math.ceil(size / 512) * 512;
  }
}

async function python() {
  const home = address(published.runtime);
  if (NODE && home.protocol !== "file:") throw new Error("to load a game under Node, publish it with --offline");
  const { loadPyodide } = await import(address(published.loader));
  const written = NODE ? (await import("node:url")).fileURLToPath : String;
  const [indexURL, stdLibURL] = [written(home), written(address(published.stdlib))];
  return loadPyodide({ indexURL, stdLibURL, env: { HULLDOWN_CACHE: "/site/cache", PYTHONPATH: "/site" } });
}

// `ask` calls a method of the Python class that is named. `files` is Pyodide's file system.
export async function start(module, name, ...more) {
  const [pyodide, tar] = await Promise.all([python(), unzipped(address(published.archive))]);
  const files = pyodide.FS;
  for (const [path, content] of untarred(tar)) {
    files.mkdirTree(`/site/${path}`.replace(/\/[^/]*$/, ""));
    files.writeFile(`/site/${path}`, content, { canOwn: true });
  }
  pyodide.registerJsModule("hulldown_browser", { ...engine });
  // Loading makes many objects and little garbage.
  pyodide.runPython("import gc, importlib; gc.set_threshold(100_000); importlib.invalidate_caches()");
  const edition = files.readFile("/site/edition.json", { encoding: "utf8" });
  const answer = pyodide.pyimport(`hulldown.frontends.site.${module}`)[name](edition, ...more).answer.copy();
  return { files, ask: (...request) => JSON.parse(answer(JSON.stringify(request))) };
}
