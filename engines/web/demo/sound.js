/** @import { Robot } from "../pitcrew/index.js" */
/** @import { CombatEvent } from "../pitcrew/types.js" */
import { get } from "./files.js";

/** A browser plays nothing until a key is pressed. */
const context = new AudioContext();
addEventListener("keydown", () => context.resume());
/** @type {Map<string, Promise<AudioBuffer>>} */
const buffers = new Map();

/** Plays one of some files. @param {string[]} paths @param {number} volume */
function play(paths, volume, loop = false) {
  const path = paths[Math.floor(Math.random() * paths.length)];
  const [source, gain] = [new AudioBufferSourceNode(context, { loop }), new GainNode(context, { gain: 0.5 * volume })];
  if (path && !buffers.has(path)) buffers.set(path, get(path).then(async (it) => context.decodeAudioData(await it.arrayBuffer())));
  buffers.get(path)?.then((buffer) => Object.assign(source, { buffer }).start());
  source.connect(gain).connect(context.destination);
  return { source, gain };
}

/** A robot's motors and blows. */
export class Voice {
  /** @param {Robot} robot */
  constructor(robot) {
    this.robot = robot;
    this.drive = play(robot.design.sounds.drive, 0, true);
    this.whirs = [...robot.rotors.values()].map((rotor) => ({ rotor, ...play(robot.design.links[rotor.link].sounds, 0, true) }));
  }

  update() {
    const pace = Math.min(Math.abs(this.robot.drive.ahead) + Math.abs(this.robot.drive.right), 1);
    this.drive.gain.gain.value = 0.25 * Math.sqrt(pace);
    this.drive.source.playbackRate.value = 0.45 + 0.75 * pace;
    for (const { rotor, source, gain } of this.whirs) {
      source.playbackRate.value = Math.max(rotor.charge, 0);
      gain.gain.value = 0.3 * Math.sqrt(source.playbackRate.value);
    }
  }

  stop() {
    [this.drive, ...this.whirs].forEach(({ source }) => source.disconnect());
  }
}

/** @param {CombatEvent} event */
export function sound(event) {
  const { sounds, links } = event.robot.design;
  if (context.state !== "running") return;
  if (event.kind === "fired") play(links[event.link].sounds, 0.9);
  if ("strength" in event) play(event.strength < 0.45 ? sounds.light : sounds.heavy, 0.8 + 0.7 * event.strength);
}
