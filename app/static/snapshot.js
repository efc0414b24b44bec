// Python once its modules are loaded, kept among the app's files: a few arrays of bytes, which python.js makes and uses.
// The app runs without it, and only starts more slowly, so nothing here fails.
import { bytesOf, here } from "./files.js";

const NAME = here("snapshot");
const ROOM_TO_LEAVE = 200_000_000; // The snapshot takes a quarter of this, and the rest is for the work.
const cache = () => caches.open(`dbpartition ${here(".")}`);

async function quietly(attempt) {
  try {
    return await attempt();
  } catch (error) {
    console.warn(error);
  }
}

// A snapshot fits one version of the app in one version of the browser. With no service worker there is none.
// Some browsers keep their name over an update, so the feature that changes how Python starts is named too.
async function address() {
  const version = (await fetch(here("version"))).headers.get("App-Version");
  const fit = { version, browser: navigator.userAgent, suspends: "Suspending" in WebAssembly };
  return version && `${NAME}?${new URLSearchParams(fit)}`;
}

const kept = async (where) => where && (await cache()).match(where);

export const forget = () => quietly(async () => (await cache()).delete(NAME, { ignoreSearch: true }));

// What `use` makes of the parts, or nothing. A snapshot that fails is forgotten.
export const used = (use) =>
  quietly(async () => {
    const response = await kept(await address());
    if (!response) return undefined;
    try {
      return await use(...(await partsOf(response)));
    } catch (error) {
      await forget();
      throw error;
    }
  });

async function partsOf(response) {
  const whole = await response.blob();
  let end = 0;
  const parts = JSON.parse(response.headers.get("Sizes")).map((size) => whole.slice(end, (end += size)));
  if (end !== whole.size) throw new Error("The snapshot is not whole.");
  return Promise.all(parts.map(bytesOf));
}

// Of several tabs, one makes it. If that one is closed meanwhile, nothing is kept, and the next start tries again.
export const makeIfMissing = () =>
  quietly(() =>
    navigator.locks.request(NAME, async () => {
      const where = await address();
      if (!where || (await kept(where))) return;
      await forget();
      const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
      if (quota - usage < ROOM_TO_LEAVE) return;
      const parts = await made();
      if (where !== (await address())) return; // An update has come, so it may be of either version's files.
      const headers = { Sizes: JSON.stringify(parts.map(({ length }) => length)) };
      await (await cache()).put(where, new Response(new Blob(parts), { headers }));
    }),
  );

function made() {
  const worker = new Worker(here("snapshot-worker.js"), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.parts ? resolve(data.parts) : reject(data.failed));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(event.message);
    };
  }).finally(() => worker.terminate());
}
