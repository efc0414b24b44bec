// The app's solver under Node: a question on each line in, and its answer on a line out.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { solverOf } from "../../app/static/solver.js";

const loadHighs = createRequire(new URL("../../app/", import.meta.url))("highs");
const solve = solverOf(await loadHighs());
for await (const line of createInterface({ input: process.stdin })) console.log(solve(line));
