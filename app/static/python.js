// Starts Pyodide in this worker, with the files that build.py packed.
import { bytesOf, filesIn, here, inflated, packOf } from "./files.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import * as snapshots from "./snapshot.js";

const START = "dbpartition.web.device.start";
const isLibrary = (path) => path.endsWith(".so");

export async function startPython() {
  return (await snapshots.used(restore)) ?? afresh(...(await unpacked()));
}

async function unpacked() {
  const [stdlib, ...packs] = await Promise.all(["stdlib.pack", "own.pack", "editor.pack"].map(inflated));
  return [stdlib, packs.flatMap(filesIn)];
}

async function afresh(stdlib, files, options) {
  const pyodide = await load(stdlib, files, options);
  pyodide.pyimport("importlib").invalidate_caches(); // Python began before its files were there.
  return pyodide;
}

// What `restore` takes. The files come along, since reading them is quicker than inflating them again.
// Of the memory, the stack is left out, which is empty, and so is the end, which has never been used.
export async function snapshotParts() {
  const [stdlib, files] = await unpacked();
  const pyodide = await afresh(stdlib, files, { _makeSnapshot: true });
  const loaded = new Set(JSON.parse(pyodide.pyimport(START).load_all()));
  const stillNeeded = files.filter(([path]) => isLibrary(path) || !loaded.has(path));
  const { HEAPU8, _sbrk, _emscripten_stack_get_end, _emscripten_stack_get_base } = pyodide._module;
  const heading = pyodide.makeMemorySnapshot().slice(0, -HEAPU8.length);
  const belowStack = HEAPU8.slice(0, _emscripten_stack_get_end());
  const aboveStack = HEAPU8.slice(_emscripten_stack_get_base(), _sbrk(0));
  return [stdlib, await bytesOf(packOf(stillNeeded)), heading, belowStack, aboveStack];
}

async function restore(stdlib, pack, heading, belowStack, aboveStack) {
  const pyodide = await load(stdlib, filesIn(pack), { _loadSnapshot: heading }, (module) => {
    const top = module._emscripten_stack_get_base();
    if (top + aboveStack.length > module.HEAPU8.length) module.growMemory(top + aboveStack.length);
    module.HEAPU8.set(belowStack);
    module.HEAPU8.set(aboveStack, top);
  });
  pyodide.pyimport(START).wake();
  return pyodide;
}

export function addFiles({ FS }, files) {
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(folder);
  for (const [path, content] of files) FS.writeFile(path, content, { canOwn: true });
}

// WebKit's bug 293113 crashes Python's wasm-gc trampoline on iOS 18. An iPad calls itself a Mac, and a worker cannot
// tell them apart. WebKit got `Suspending` long after the fix.
const hasWasmGcBug = () =>
  /(iPhone|iPad|Macintosh).*AppleWebKit\/6/.test(navigator.userAgent) && !("Suspending" in WebAssembly);

// `fill` may write to the memory before Python is entered.
async function load(stdlib, files, options, fill) {
  // A snapshot points into pydantic's compiled part. Linked before Python starts, that always lands in the same place.
  const libraries = new Map(files.filter(([path]) => isLibrary(path)));

  async function create(settings) {
    const module = await createPyodideModule({
      ...settings,
      avoidsWasmGc: hasWasmGcBug(),
      dynamicLibraries: [...libraries.keys()],
      libraries,
      onRuntimeInitialized() {
        const [major, minor] = this.API.pyVersionTuple;
        this.FS.writeFile(`/lib/python${major}${minor}.zip`, stdlib, { canOwn: true });
      },
    });
    fill?.(module);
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
  addFiles(pyodide, files);
  return pyodide;
}
