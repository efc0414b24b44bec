// Keeps every file of one version of the app, and answers from them. The build puts VERSION and FILES above this
// line: for each name its hash, size and type, and whether it is fetched only when needed.
const CACHE = `dbpartition ${registration.scope}`;
const PAGE = "index.html";
const LARGE = 500_000;

// A file is kept under its hash, so an update fetches only what has changed, and versions never mix.
const addressOf = (name) => new URL(`${name}?${encodeURIComponent(FILES[name].hash)}`, registration.scope).href;
const underWay = new Map();

async function kept(name) {
  const found = await caches.match(addressOf(name), { cacheName: CACHE });
  if (found) return found;
  if (!underWay.has(name)) underWay.set(name, keep(name).finally(() => underWay.delete(name)));
  return (await underWay.get(name))();
}

async function keep(name) {
  const { hash, type } = FILES[name];
  // Some hosts rewrite pages, and some do not know the type of WebAssembly.
  const response = await fetch(addressOf(name), { cache: "no-store", integrity: name === PAGE ? "" : hash });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const body = await response.blob();
  const answer = () => new Response(body, { headers: { "Content-Type": type } });
  await (await caches.open(CACHE)).put(addressOf(name), answer());
  return answer;
}

async function keepAll() {
  const names = Object.keys(FILES).filter((name) => !FILES[name].onDemand);
  const total = names.reduce((sum, name) => sum + FILES[name].size, 0);
  const pages = await clients.matchAll({ includeUncontrolled: true });
  let done = 0;
  async function keepAndTell(name) {
    await kept(name);
    done += FILES[name].size;
    for (const page of pages) page.postMessage({ kept: done / total });
  }
  await Promise.all(names.filter((name) => FILES[name].size < LARGE).map(keepAndTell));
  // One at a time, so that an install that is cut short loses only a part of one. The next goes on from there.
  for (const name of names.filter((name) => FILES[name].size >= LARGE)) await keepAndTell(name);
}

async function dropOthers() {
  if (registration.installing || registration.waiting) return; // The others may be a still newer version's.
  const cache = await caches.open(CACHE);
  const wanted = Object.keys(FILES).map(addressOf);
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(Promise.all([dropOthers(), clients.claim()])));
addEventListener("message", ({ data }) => data === "take over" && skipWaiting());
addEventListener("fetch", (event) => {
  const name = event.request.url.split(/[?#]/)[0].replace(registration.scope, "") || PAGE;
  if (name === "version") event.respondWith(new Response("", { headers: { "App-Version": VERSION } }));
  if (Object.hasOwn(FILES, name)) event.respondWith(kept(name).catch(() => fetch(event.request)));
});
