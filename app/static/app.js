// The page's link to the app's workers: what socket.js is to `dbpartition serve`.
import { preview } from "./database.js";
import { keepOffline } from "./offline.js";
import { connect, page, receive } from "./page.js";
import { patch } from "./patch.js";

const banner = (id) => document.getElementById(id);
let asked;

function fail(reason) {
  page.inert = true;
  page.querySelector("dialog")?.remove();
  banner("starting").hidden = true;
  banner("failed").querySelector("small").textContent = reason.trim().split("\n").at(-1);
  banner("failed").hidden = false;
  console.error(reason);
}

async function askToKeep(worker) {
  worker.postMessage({ atRisk: !(await navigator.storage?.persist?.().catch(() => false)) });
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
    else if (data.solverReady) performance.mark("solver-ready");
    else fail(data.failed);
  };
  addEventListener("appinstalled", () => askToKeep(worker));
  // A sleeping tab hears nothing of the others.
  document.addEventListener("visibilitychange", () => document.hidden || worker.postMessage({ awake: true }));
}

banner("failed").querySelector("button").onclick = () => location.reload();
await preview().then((html) => html && patch(page, html), () => {}); // Python says so if storage is refused.
await keepOffline();
startEditor();
