// The second Python, which reads files, solves and prints. web/device/jobs.py is its other half.
import { bytesOf, fetched, filesIn, here, inflated } from "./files.js";
import loadHighs from "./highs.js";
import { addFiles, startPython } from "./python.js";
import { forget } from "./snapshot.js";
import { solverOf } from "./solver.js";

// A workbook of a few kilobytes can ask for gigabytes. That should end this worker, and not the tab.
const MAX_MEMORY = 2 ** 30;
const PAGE = 2 ** 16;
const { grow } = WebAssembly.Memory.prototype;
let swollen = false; // Memory is given back only when the worker ends.
let isOutOfMemory = false;
WebAssembly.Memory.prototype.grow = function (pages) {
  const wanted = this.buffer.byteLength + pages * PAGE;
  isOutOfMemory = true; // Unless it gets to the end: a phone may refuse well below the cap.
  if (wanted > MAX_MEMORY) throw new RangeError("Out of memory");
  swollen ||= wanted > MAX_MEMORY / 2;
  const before = grow.call(this, pages);
  isOutOfMemory = false;
  return before;
};

const CJK = "/app/fonts/cjk.ttc";

async function start() {
  const [pyodide, highs] = await Promise.all([startPython(), loadHighs({ locateFile: here })]);
  pyodide.registerJsModule("highs_js", { run: solverOf(highs) });
  const jobs = pyodide.pyimport("dbpartition.web.device.jobs");
  jobs.prepare();

  // The libraries that only some jobs need wait for the first of those.
  const unpackers = new Map([
    ["reading", () => inflated("reading.pack")],
    ["printing", async () => jobs.decompressed(await bytesOf(await fetched("printing.xz")))],
  ]);

  async function addLibraries(kind) {
    if (!unpackers.has(kind)) return;
    addFiles(pyodide, filesIn(await unpackers.get(kind)()));
    pyodide.pyimport("importlib").invalidate_caches();
    unpackers.delete(kind);
  }

  async function addCjk() {
    if (pyodide.FS.analyzePath(CJK).exists) return;
    // With no signal the sheets are made without it, and say which names they could not print.
    const font = await fetched("cjk.ttc").then(bytesOf).catch(() => null);
    if (font) pyodide.FS.writeFile(CJK, font, { canOwn: true });
  }

  async function answer({ task, kind, needsCjk }) {
    isOutOfMemory = false;
    await addLibraries(kind);
    if (kind === "printing" && needsCjk) await addCjk();
    postMessage({ answer: jobs.answer(task, (...progress) => postMessage({ progress })), swollen });
  }

  onmessage = ({ data }) => answer(data).catch(die);
  postMessage({ ready: true });
}

async function die(error) {
  console.warn(error);
  if (!isOutOfMemory) await forget(); // In case the snapshot is at fault.
  postMessage({ died: isOutOfMemory ? "memory" : "fault" });
}

start().catch(die);
