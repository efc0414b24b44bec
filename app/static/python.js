// Starts Pyodide in this worker, with the files that build.py packed.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

export const here = (name) => new URL(name, import.meta.url).href;

export async function fetched(name) {
  const response = await fetch(here(name));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

export async function startPython(...packs) {
  const unpacking = Promise.all(packs.map(async (name) => bytesOf(await inflated(name))));
  const stdLibURL = URL.createObjectURL(await (await inflated("stdlib.pack")).blob());
  const pyodide = await loadPyodide({ indexURL: here("."), stdLibURL, createPyodideModule, env: { PYTHONPATH: "/app" } });
  URL.revokeObjectURL(stdLibURL);
  for (const content of await unpacking) unpack(pyodide, content);
  return pyodide;
}

export const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

const inflated = async (name) => new Response((await fetched(name)).body.pipeThrough(new DecompressionStream("gzip")));

// packs.py has the format.
export function unpack({ FS, runPython }, content) {
  let start = content.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(content.subarray(0, start)))) {
    const path = `/app/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content.subarray(start, (start += size)), { canOwn: true });
  }
  runPython("import importlib; importlib.invalidate_caches()");
}
