// Usage: node judge.js PITCREW ENGINE MEASURED.json
// Fails unless what a runtime measured is what Pitcrew's own physics gives.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [pitcrew, engine, file] = process.argv.slice(2);
const measured = JSON.parse(readFileSync(file, "utf8"));

function report(name, isRight, figures) {
  console.log(`${engine}: ${name}: ${figures}${isRight ? "" : "  FAILED"}`);
  if (!isRight) process.exitCode = 1;
}

for (const name of JSON.parse(readFileSync(new URL("bots.json", import.meta.url), "utf8"))) {
  const own = measured.bots[name];
  const wanted = JSON.parse(execFileSync(pitcrew, ["trial", name, "--json"], { stdio: ["ignore", "pipe", "ignore"] }));
  // Unity's scripts cannot be run, so only its bodies and hinges are tried.
  const keys = engine === "physx" ? ["top_speed"] : ["top_speed", "turn_rate", "spin_up"];
  const ratios = keys.map((key) => (own[key] === wanted[key] ? 1 : own[key] / wanted[key]));
  const isAtRest = own.tilt < 2 && Math.abs(own.sink) < 0.001 && (own.creep ?? 0) < 0.5;
  const isRight = isAtRest && ratios.every((ratio) => Math.abs(ratio - 1) <= 0.1);
  const shares = keys.map((key, index) => `${key} ${(100 * ratios[index]).toFixed(1)}%`);
  report(name, isRight, `${own.tilt.toFixed(2)}° off, sunk ${(1000 * own.sink).toFixed(2)} mm, ${shares.join(", ")}`);
}
if (engine !== "physx") {
  const { drum, probe, flipper, righting } = measured;
  report("a drum throws a foe", drum.hits > 0 && drum.rise > 0.05, JSON.stringify(drum));
  report("a probe passes between the rings", probe.swept && probe.at_ring && !probe.between, JSON.stringify(probe));
  report("a flipper opens upward, and shuts", flipper.rise > 0.1 && Math.abs(flipper.after) < 0.01, JSON.stringify(flipper));
  report("a robot rights itself", righting.before < 0 && righting.after > 0.99, JSON.stringify(righting));
}
