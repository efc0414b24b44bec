// The editor's Python. web/device/tab.py is its other half. A text from or to the page is the screen's own.
import * as database from "./database.js";
import { fetched, here } from "./files.js";
import { Helper } from "./helper.js";
import { startPython } from "./python.js";

const firstHelper = new Helper();
let cjk;

function stored(revision, html, needsCjk) {
  database.keepPreview(revision, html).catch(() => {}); // The next start then only waits for Python.
  postMessage({ stored: true });
  // Now, while there may be a signal. The service worker keeps it.
  if (needsCjk) cjk ??= fetched("cjk.ttc").then((response) => response.body.cancel(), () => (cjk = undefined));
}

async function start() {
  const pyodide = await startPython();
  const script = {
    address: here("."),
    database,
    firstHelper,
    startHelper: () => new Helper(),
    send: (text) => postMessage(text),
    stored,
  };
  const tab = pyodide.pyimport("dbpartition.web.device.tab").Tab(script);
  database.otherTabs.onmessage = () => tab.receive();
  await tab.start();
  onmessage = ({ data }) => {
    if (typeof data === "string") tab.receive(data);
    else if ("atRisk" in data) tab.set_at_risk(data.atRisk);
    else tab.receive();
  };
  firstHelper.ready.then(() => postMessage({ solverReady: true }));
  await tab.serve();
}

start().catch((error) => postMessage({ failed: String(error) }));
