// The work in IndexedDB: see Database in web/device/store.py. Each folder that hosts the app has its own.
import * as spare from "./carried.js";

const NAME = `dbpartition ${new URL(".", import.meta.url).pathname}`;
const EMPTY = { revision: 0, names: [] };
const PATIENCE = 20_000;
export const otherTabs = new BroadcastChannel(NAME);
let connection;
let overdue = 0;

// Pyodide takes no other kind of error.
const plain = (cause) => Object.assign(new Error(cause?.message), { name: cause?.name ?? "Error" });
const plainly = (call) => (...values) => call(...values).catch((cause) => Promise.reject(plain(cause)));

export const [carry, carried, drop] = [spare.carry, spare.carried, spare.drop].map(plainly);

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function begin(mode) {
  try {
    return connection.transaction("work", mode);
  } catch {
    // There is no connection yet, or the browser has closed it, as a phone does while the app sleeps.
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    connection = await result(opening);
    connection.onversionchange = ({ target }) => target.close();
    return connection.transaction("work", mode);
  }
}

// Gives what `use` gives, once all that it did is stored. If it throws, nothing is.
async function complete(mode, use) {
  const transaction = await begin(mode);
  const store = transaction.objectStore("work");
  let outcome;
  store.get("index").onsuccess = ({ target }) => (outcome = use(store, target.result ?? EMPTY));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(outcome);
    transaction.onabort = () => reject(transaction.error);
  });
}

// Storage that never answers holds up the editor only once.
const transact = plainly(async (mode, use) => {
  if (overdue) throw new Error("The database does not answer.");
  const done = complete(mode, use);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      overdue++;
      done.catch(() => {}).then(() => overdue--);
      reject();
    }, PATIENCE);
    done.then(resolve, reject).then(() => clearTimeout(timer));
  });
});

export const read = (known) =>
  transact("readonly", (store, { revision, names }) => {
    if (revision === known) return undefined;
    const pieces = [];
    for (const name of names) store.get(name).onsuccess = ({ target }) => pieces.push(target.result ?? "");
    return { revision, pieces };
  });

// The work comes before Python's snapshot, which gives up its room.
const change = (use) =>
  transact("readwrite", use).catch(async (error) => {
    if (error.name !== "QuotaExceededError" || !(await (await import("./snapshot.js")).forget())) throw error;
    return transact("readwrite", use);
  });

export async function write(revision, names, fresh) {
  const written = await change((store, index) => {
    if (index.revision !== revision) return false;
    const kept = new Set(names);
    for (const name of index.names) if (!kept.has(name)) store.delete(name);
    for (const [name, piece] of fresh) store.put(piece, name);
    store.put({ revision: revision + 1, names }, "index");
    return true;
  });
  if (written) otherTabs.postMessage("stored");
  return written;
}

export const setAside = (text) => change((store, { revision }) => void store.put(text, `unread ${revision}`));

export const keepPreview = (revision, html) => transact("readwrite", (store) => void store.put({ revision, html }, "preview"));

// Never a boat that has been changed since.
export async function preview() {
  const reading = transact("readonly", (store, index) => [index.revision, store.get("preview")]);
  const [[revision, { result: kept }], later] = await Promise.all([reading, carried()]);
  return kept?.revision === revision && !later.length ? kept.html : undefined;
}
