// Starts Pyodide in this worker, with the files that build.py packed.
import { filesIn, here, inflated } from "./files.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import * as snapshots from "./snapshot.js";

const START = "dbpartition.web.device.start";

// With no snapshot to start from, the one worker that `makesSnapshot` leaves one for the next start.
export async function startPython({ makesSnapshot }) {
  const inflating = Promise.all(["stdlib.pack", "own.pack", "editor.pack"].map(inflated));
  const address = await snapshots.address();
  const [snapshot, [stdlib, ...packs]] = await Promise.all([snapshots.read(address), inflating]);
  const files = packs.flatMap(filesIn);
  if (snapshot) {
    try {
      const pyodide = await load(stdlib, files, { _loadSnapshot: snapshot });
      pyodide.pyimport(START).wake();
      return pyodide;
    } catch (error) {
      console.warn(error);
      await snapshots.forget();
    }
  }
  const _makeSnapshot = makesSnapshot && Boolean(address);
  const pyodide = await load(stdlib, files, { _makeSnapshot });
  if (_makeSnapshot) {
    pyodide.pyimport(START).load_all();
    snapshots.keep(address, () => snapshotOf(pyodide));
  }
  return pyodide;
}

export function addFiles({ FS, pyimport }, files) {
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(folder);
  for (const [path, content] of files) FS.writeFile(path, content, { canOwn: true });
  pyimport("importlib").invalidate_caches();
}

// WebKit's bug 293113 crashes Python's wasm-gc trampoline on iOS 18. An iPad calls itself a Mac, and a worker cannot
// tell them apart. WebKit got `Suspending` long after the fix.
const hasWasmGcBug = () =>
  /(iPhone|iPad|Macintosh).*AppleWebKit\/6/.test(navigator.userAgent) && !("Suspending" in WebAssembly);

async function load(stdlib, files, options) {
  // A snapshot points into pydantic's compiled part. Linked before Python starts, that always lands in the same place.
  const [library, code] = files.find(([path]) => path.endsWith(".so"));
  const libraryURL = URL.createObjectURL(new Blob([code]));

  async function create(settings) {
    const module = await createPyodideModule({
      ...settings,
      avoidsWasmGc: hasWasmGcBug(),
      dynamicLibraries: [library],
      locateFile: (path) => (path === library ? libraryURL : settings.locateFile(path)),
      onRuntimeInitialized() {
        const [major, minor] = this.API.pyVersionTuple;
        this.FS.writeFile(`/lib/python${major}${minor}.zip`, stdlib, { canOwn: true });
      },
    });
    // Pyodide makes no room for a snapshot that is larger than its first memory.
    if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
    return module;
  }

  const loading = loadPyodide({
    indexURL: here("."),
    stdLibURL: "data:,", // It is written above, which spares copying it through the browser.
    env: { PYTHONPATH: "/app" },
    createPyodideModule: create,
    ...options,
  });
  // When linking fails, Pyodide would wait for ever.
  const failing = new Promise((_, reject) => (self.onunhandledrejection = ({ reason }) => reject(reason)));
  const pyodide = await Promise.race([loading, failing]);
  URL.revokeObjectURL(libraryURL);
  addFiles(pyodide, files);
  return pyodide;
}

// Without the end of the memory, which has never been used.
function snapshotOf(pyodide) {
  const whole = pyodide.makeMemorySnapshot();
  const { HEAP8, _sbrk } = pyodide._module;
  return whole.subarray(0, whole.length - HEAP8.length + _sbrk(0));
}
