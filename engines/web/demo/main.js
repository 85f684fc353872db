// Pick a robot and drive it. The address `#NAME` opens on one, and `#NAME/FOE` picks its foe too.
/** @import { Robot } from "../pitcrew/index.js" */
/** @import { Controls, Design } from "../pitcrew/types.js" */
import RAPIER from "@dimforge/rapier3d-compat";
import { Combat, STEP, addSet, configure } from "../pitcrew/index.js";
import { clamp, cross, dot, length, sub } from "../pitcrew/maths.js";
import { json, url } from "./files.js";
import { Voice, sound } from "./sound.js";
import { View, model } from "./view.js";

/** A slow machine plays in slow motion, past this many seconds a frame. */
const LONGEST_FRAME = 0.1;

const all = (/** @type {string} */ selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);
const [notice, gauges, fights] = ["#notice", "#gauges", "#fights"].map((selector) => all(selector)[0]);
const view = new View(document.getElementsByTagName("canvas")[0]);
/** @type {[{ title: string, robots: { name: string, title: string, class: string }[] }, ...unknown[]]} */
const [library] = await Promise.all([json("library.json"), RAPIER.init(), view.sparks.load("sparks"), view.blast.load("blast")]);

/** @type {{ combat: Combat, voices: Voice[] } | undefined} */
let fight;
let [owed, last, starts] = [0, 0, 0];
const held = new Set();

async function start() {
  const mine = ++starts;
  const [own, foe] = location.hash.slice(1).split("/").filter(Boolean).map(decodeURIComponent).map((name) => {
    const robot = library.robots.find((it) => it.name === name);
    if (!robot) throw new Error(`there is no robot called ${name}; pick one below`);
    return robot;
  });
  const first = own ?? library.robots[0];
  if (!first) throw new Error("this project has no robots");
  const pair = [first, foe ?? library.robots.find((it) => it !== first && it.class === first.class) ?? first];
  const [site, set, designs, figures] = await Promise.all([
    json("sets/arena.json"),
    model("sets/arena.glb"),
    Promise.all(pair.map(({ name }) => /** @type {Promise<Design>} */ (json(`robots/${name}.json`)))),
    Promise.all(pair.map(({ name }) => model(`robots/${name}.glb`))),
  ]);
  if (mine !== starts) return;

  fight?.voices.forEach((voice) => voice.stop());
  fight?.combat.world.free();
  const combat = new Combat(new RAPIER.World({ x: 0, y: 0, z: 0 }));
  const heavier = designs[Number(designs[1].heft > designs[0].heft)];
  configure(combat.world, heavier);
  const placing = addSet(combat.world, site, heavier);
  view.show(set, placing);
  designs.forEach((design, side) => view.add(combat.spawn(design, [0, 0, (side - 0.5) * 0.8 * placing.halfWidth], side * Math.PI), figures[side]));
  fight = { combat, voices: combat.robots.map((robot) => new Voice(robot)) };

  document.title = `${first.title}: ${library.title}`;
  all("h1").forEach((heading, side) => (heading.textContent = pair[side].title));
  all("nav a").forEach((link, index) => (link.ariaCurrent = library.robots[index] === first ? "true" : null));
  notice.textContent = "";
}

const restart = () => start().catch((error) => (notice.textContent = String(error)));

/** @param {number} spin @returns {Controls} */
function keyboard(spin) {
  const is = (/** @type {string[]} */ ...codes) => Number(codes.some((code) => held.has(code)));
  return {
    throttle: is("KeyW", "ArrowUp") - is("KeyS", "ArrowDown"),
    steer: 0.6 * (is("KeyD", "ArrowRight") - is("KeyA", "ArrowLeft")),
    spin,
    fire: held.has("Space"),
    selfRight: held.has("KeyR"),
  };
}

/** Drives straight at the foe. @param {Robot} robot @param {Robot} foe @returns {Controls} */
function chase(robot, foe) {
  const [toward, forward, on] = [sub(foe.whole().centre, robot.whole().centre), robot.forward(), Number(fights.checked)];
  const off = Math.atan2(cross(toward, forward)[1], dot(toward, forward));
  const isFacing = on * Number(Math.abs(off) < 0.5);
  return { throttle: 0.6 * isFacing, steer: on * clamp(off, -0.6, 0.6), spin: on, fire: isFacing > 0 && length(toward) < 1.1 * robot.design.size, selfRight: true };
}

/** @param {number} now In milliseconds. */
function frame(now) {
  const seconds = Math.min((now - last) / 1000, LONGEST_FRAME);
  last = now;
  if (!fight) return;
  const [own, foe] = fight.combat.robots;
  for (owed += seconds; owed >= STEP; owed -= STEP) {
    [own.controls, foe.controls] = [keyboard(own.controls.spin), chase(foe, own)];
    for (const event of fight.combat.step()) {
      view.mark(event);
      sound(event);
      if (event.kind === "knocked_out") notice.textContent = `${event.robot.design.title} is knocked out. Press Enter.`;
    }
  }
  all("progress").forEach((bar, side) => bar.setAttribute("value", String([own, foe][side].health)));
  const rotors = [...own.rotors.values()].map(({ speed }) => ` · ${Math.round(Math.abs(speed) * 30 / Math.PI)} rpm`);
  gauges.textContent = `${length(own.whole().velocity).toFixed(1)} m/s${rotors.join("")}${own.canSelfRight() ? " · press R" : ""}`;
  fight.voices.forEach((voice) => voice.update());
  view.draw(seconds);
}

for (const { name, title } of library.robots) {
  const link = Object.assign(document.createElement("a"), { href: `#${encodeURIComponent(name)}`, title, onclick: () => link.blur() });
  link.append(Object.assign(new Image(), { src: url(`robots/${name}.png`), alt: "" }), title);
  all("nav")[0].append(link);
}
addEventListener("keydown", (event) => {
  held.add(event.code);
  if (event.code === "Space" || event.code.startsWith("Arrow")) event.preventDefault();
  if (event.code === "Enter") restart();
  const controls = fight?.combat.robots[0].controls;
  if (event.code === "KeyE" && controls && !event.repeat) controls.spin = 1 - controls.spin;
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());
addEventListener("hashchange", restart);
fights.onchange = () => fights.blur();
await restart();
view.renderer.setAnimationLoop(frame);
