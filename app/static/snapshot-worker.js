// A Python that only makes the snapshot, and so never sees the coach's work. It could not do a job afterwards:
// Pyodide gives it a stand-in for the browser's globals, on which those that draw a PNG do not work.
import { snapshotParts } from "./python.js";

snapshotParts().then(
  (parts) => postMessage({ parts }, parts.map(({ buffer }) => buffer)),
  (error) => postMessage({ failed: String(error) }),
);
