// Starts Pyodide in this worker, with the files that build.py packed.
import { bytesOf, filesIn, here, inflated, packOf } from "./files.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import * as snapshots from "./snapshot.js";

const START = "dbpartition.web.device.start";
const isLibrary = (path) => path.endsWith(".so");

export async function startPython() {
  return (await snapshots.used(restore)) ?? load(...(await unpacked()));
}

async function restore(stdlib, pack, memory) {
  const pyodide = await load(stdlib, filesIn(pack), { _loadSnapshot: memory });
  pyodide.pyimport(START).wake();
  return pyodide;
}

// What `restore` takes. The files come along since reading them is quicker than inflating them again.
export async function snapshotParts() {
  const [stdlib, files] = await unpacked();
  const pyodide = await load(stdlib, files, { _makeSnapshot: true });
  const loaded = new Set(JSON.parse(pyodide.pyimport(START).load_all()));
  const stillNeeded = files.filter(([path]) => isLibrary(path) || !loaded.has(path));
  return [stdlib, await bytesOf(packOf(stillNeeded)), memoryOf(pyodide)];
}

async function unpacked() {
  const [stdlib, ...packs] = await Promise.all(["stdlib.pack", "own.pack", "editor.pack"].map(inflated));
  return [stdlib, packs.flatMap(filesIn)];
}

export function addFiles({ FS }, files) {
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(folder);
  for (const [path, content] of files) FS.writeFile(path, content, { canOwn: true });
}

// WebKit's bug 293113 crashes Python's wasm-gc trampoline on iOS 18. An iPad calls itself a Mac, and a worker cannot
// tell them apart. WebKit got `Suspending` long after the fix.
const hasWasmGcBug = () =>
  /(iPhone|iPad|Macintosh).*AppleWebKit\/6/.test(navigator.userAgent) && !("Suspending" in WebAssembly);

async function load(stdlib, files, options) {
  // A snapshot points into pydantic's compiled part. Linked before Python starts, that always lands in the same place.
  const [library, code] = files.find(([path]) => isLibrary(path));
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
  // Python began before /app was there. One from a snapshot has seen it since.
  if (!options?._loadSnapshot) pyodide.pyimport("importlib").invalidate_caches();
  return pyodide;
}

// Without the end of the memory, which has never been used.
function memoryOf(pyodide) {
  const whole = pyodide.makeMemorySnapshot();
  const { HEAP8, _sbrk } = pyodide._module;
  return whole.subarray(0, whole.length - HEAP8.length + _sbrk(0));
}
