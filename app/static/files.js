// The app's own files, as a worker gets them.
const ROOT = "/app/";

export const here = (name) => new URL(name, import.meta.url).href;

export async function fetched(name) {
  const response = await fetch(here(name));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

export const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

export async function inflated(name) {
  const { body } = await fetched(name);
  return bytesOf(new Response(body.pipeThrough(new DecompressionStream("gzip"))));
}

// Each file's path in Python, and its content. packs.py has the format.
export function filesIn(pack) {
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  return index.map(([name, size]) => [ROOT + name, pack.subarray(start, (start += size))]);
}

export function packOf(files) {
  const index = JSON.stringify(files.map(([path, { length }]) => [path.slice(ROOT.length), length]));
  return new Blob([index, "\n", ...files.map(([, content]) => content)]);
}
