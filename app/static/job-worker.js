// The second Python, which reads files, solves and prints. web/device/jobs.py is its other half.
import loadHighs from "./highs.js";
import { bytesOf, fetched, here, startPython, unpack } from "./python.js";
import { solverOf } from "./solver.js";

// A workbook of a few kilobytes can ask for gigabytes. That should end this worker, and not the tab.
const MAX_MEMORY = 2 ** 30;
const PAGE = 2 ** 16;
const { grow } = WebAssembly.Memory.prototype;
let swollen = false; // Memory is given back only when the worker ends.
WebAssembly.Memory.prototype.grow = function (pages) {
  const wanted = this.buffer.byteLength + pages * PAGE;
  if (wanted > MAX_MEMORY) throw new RangeError("Out of memory");
  swollen ||= wanted > MAX_MEMORY / 2;
  return grow.call(this, pages);
};

const FONTS = "/app/fonts";
const CJK = `${FONTS}/cjk.ttc`;

async function start() {
  const [pyodide, highs] = await Promise.all([
    startPython("own.pack", "editor.pack", "reading.pack"),
    loadHighs({ locateFile: here }),
  ]);
  pyodide.registerJsModule("highs_js", { run: solverOf(highs) });
  const jobs = pyodide.pyimport("dbpartition.web.device.jobs");
  jobs.prepare();

  const has = (path) => pyodide.FS.analyzePath(path).exists;

  async function prepareToPrint(needsCjk) {
    if (!has(FONTS)) unpack(pyodide, jobs.decompressed(await bytesOf(await fetched("printing.xz"))));
    if (!needsCjk || has(CJK)) return;
    // With no signal the sheets are made without it, and say which names they could not print.
    const font = await fetched("cjk.ttc").then(bytesOf).catch(() => null);
    if (font) pyodide.FS.writeFile(CJK, font, { canOwn: true });
  }

  async function answer({ task, prints, needsCjk }) {
    if (prints) await prepareToPrint(needsCjk);
    postMessage({ answer: jobs.answer(task, (...progress) => postMessage({ progress })), swollen });
  }

  onmessage = ({ data }) => answer(data).catch(die);
  postMessage({ ready: true });
}

function die(error) {
  console.warn(error);
  postMessage({ died: true });
}

start().catch(die);
