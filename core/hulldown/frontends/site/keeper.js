// A service worker, which keeps the site for when there is no network. `site` is written above this when it is published.
const PREFIX = `hulldown site ${registration.scope} `;
const PATIENCE = 3000; // milliseconds for the network, when there is a copy to fall back on
const whole = (name) => new URL(name, registration.scope).href;
const [lasting, changing] = [site.lasting.map(whole), site.changing.map(whole)];

async function install() {
  const cache = await caches.open(PREFIX + site.version);
  await Promise.all(
    [...lasting, ...changing].map(async (url) => {
      const earlier = lasting.includes(url) && (await caches.match(url));
      const response = earlier || (await fetch(url, { cache: lasting.includes(url) ? "force-cache" : "no-cache" }));
      if (!response.ok) throw new Error(`${url} could not be fetched`);
      // Some hosts redirect x.html to x, and a page cannot be opened from a response that remembers this.
      await cache.put(url, response.redirected ? new Response(await response.blob(), response) : response);
    }),
  );
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== PREFIX + site.version) await caches.delete(name);
  await clients.claim();
}

// The network is asked first for whatever may have been published anew.
async function answer(request, url) {
  const kept = await (await caches.open(PREFIX + site.version)).match(url, { ignoreVary: true });
  if (!kept) return fetch(request);
  if (lasting.includes(url)) return kept;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  const fresh = fetch(request, { cache: "no-cache" }).then((response) => (response.status < 400 ? response : kept), () => kept);
  return Promise.race([fresh, late]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  if (lasting.includes(url) || changing.includes(url)) event.respondWith(answer(event.request, url));
});
