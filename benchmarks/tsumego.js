// The npm package tsumego.js as a peer, for problems.py.
// Usage: node benchmarks/tsumego.js SECONDS FILE.sgf...   It prints a JSON line for each file.
const { readFileSync } = require("node:fs");
const { Solver, stone } = require("tsumego.js");

const [seconds, ...files] = process.argv.slice(2);

for (const file of files) {
  const text = readFileSync(file, "utf8");
  const side = /PL\[W\]/.test(text) ? -1 : 1;
  const began = performance.now();
  const steps = new Solver(text).g_solve(side, { time: 100 });
  let last;
  do last = steps.next();
  while (!last.done && performance.now() - began < seconds * 1000);
  const wins = last.done && stone.color(last.value) === side && stone.hascoords(last.value);
  const point = wins ? [stone.x(last.value), stone.y(last.value)] : null;
  console.log(JSON.stringify({ point, seconds: (performance.now() - began) / 1000 }));
}
