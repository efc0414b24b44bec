// Python's memory once its modules are loaded, kept among the app's files. It holds none of the coach's work.
// The app runs without it, and only starts more slowly, so nothing here fails.
import { here } from "./files.js";

const NAME = here("snapshot");
const SPARE_ROOM = 4;
const cache = () => caches.open(`dbpartition ${here(".")}`);

async function quietly(attempt) {
  try {
    return await attempt();
  } catch (error) {
    console.warn(error);
  }
}

// A snapshot fits one version of the app in one version of the browser. With no service worker there is none.
export const address = () =>
  quietly(async () => {
    const version = (await fetch(here("version"))).headers.get("App-Version");
    return version ? `${NAME}?${new URLSearchParams({ version, browser: navigator.userAgent })}` : undefined;
  });

export const read = (address) =>
  quietly(async () => address && (await (await cache()).match(address))?.arrayBuffer());

export const forget = () => quietly(async () => (await cache()).delete(NAME, { ignoreSearch: true }));

// `make` is called at once. What it gives is kept only if that leaves plenty of room for the work.
export const keep = (address, make) =>
  quietly(async () => {
    const snapshot = make();
    await forget();
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage > SPARE_ROOM * snapshot.length) await (await cache()).put(address, new Response(snapshot));
  });
