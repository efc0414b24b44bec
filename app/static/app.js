// The page's link to the app's workers: what socket.js is to `dbpartition serve`.
import { carried } from "./carried.js";
import { read } from "./database.js";
import { offer } from "./handover.js";
import { keepOffline } from "./offline.js";
import { connect, page, receive } from "./page.js";
import { previewed } from "./preview.js";

const banner = (id) => document.getElementById(id);
const A_PAUSE = 1000;
let asked;

function fail(reason) {
  page.inert = true;
  page.querySelector("dialog")?.remove();
  banner("starting").hidden = true;
  banner("failed").querySelector("small").textContent = reason.trim().split("\n").at(-1);
  banner("failed").hidden = false;
  console.error(reason);
  storedPieces().then(offerCopy, () => {});
}

async function storedPieces() {
  const latest = (await carried()).at(-1);
  return latest ? [latest.text] : (await read()).pieces;
}

// Without Python's snapshot, in case that is what failed.
async function tryAgain() {
  await (await import("./snapshot.js").catch(() => {}))?.forget();
  location.reload();
}

// Without Python, since it may be this very work that Python fails on.
function offerCopy(pieces) {
  const button = banner("failed").querySelector("[value=copy]");
  button.hidden = !pieces.length;
  button.onclick = () => offer(new File(pieces, "work-private.json", { type: "application/json" }));
}

// Firefox asks the coach, who may never answer, so the page is also told how things stand until then.
async function askToKeep(worker) {
  for (const question of ["persisted", "persist"]) {
    worker.postMessage({ atRisk: !(await navigator.storage?.[question]?.().catch(() => false)) });
  }
}

// The snapshot takes a core for seconds, so it waits until the start and any job are over.
async function ready() {
  performance.mark("solver-ready");
  do await new Promise((resolve) => setTimeout(resolve, A_PAUSE));
  while (page.querySelector(".busy"));
  await (await import("./snapshot.js")).makeIfMissing();
}

function startEditor() {
  const worker = new Worker(new URL("editor-worker.js", import.meta.url), { type: "module" });
  connect((event) => worker.postMessage(event));
  worker.onerror = ({ message }) => fail(message ?? "A file of the app did not load.");
  worker.onmessage = ({ data }) => {
    if (typeof data === "string") {
      banner("starting").hidden = true;
      receive(data);
    } else if (data.stored) asked ??= askToKeep(worker);
    else if (data.solverReady) ready();
    else fail(data.failed);
  };
  addEventListener("appinstalled", () => askToKeep(worker));
  // A sleeping tab hears nothing of the others.
  document.addEventListener("visibilitychange", () => document.hidden || worker.postMessage({ awake: true }));
}

banner("failed").querySelector("[value=again]").onclick = tryAgain;
addEventListener("beforeunload", (event) => {
  if (page.querySelector(".unsaved")) event.preventDefault();
});
if (banner("too-old").hidden) {
  await previewed;
  await keepOffline();
  startEditor();
}
