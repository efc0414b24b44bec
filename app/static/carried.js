// The work while the database is out of reach, until a start stores it there: see Database in web/device/store.py.
// Once WebKit has lost its network process, IndexedDB fails until the page is loaded again, but the caches do not.
const FOLDER = new URL(".", import.meta.url);
const NAME = `dbpartition carried ${FOLDER.pathname}`;

// Each has a key of its own, so no tab overwrites or drops work that it has not seen.
export async function carry(revision, text) {
  const key = new URL(`carried?${crypto.randomUUID()}`, FOLDER).href;
  await (await caches.open(NAME)).put(key, new Response(text, { headers: { Revision: revision } }));
  return key;
}

// The oldest first.
export async function carried() {
  if (!(await globalThis.caches?.has(NAME).catch(() => false))) return [];
  const cache = await caches.open(NAME);
  const found = [];
  for (const { url } of await cache.keys()) {
    const work = await cache.match(url);
    if (work) found.push({ key: url, revision: Number(work.headers.get("Revision")), text: await work.text() });
  }
  return found;
}

export const drop = async (key) => (await caches.open(NAME)).delete(key);
