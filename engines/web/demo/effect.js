import * as THREE from "three";
import { json, url } from "./files.js";

/** @typedef {{ sprite: string, sheet: string, frames: number[], burst: number, life: number[], speed: number[], cone: number, width: number[], gravity: number, drag: number, glows: boolean }} Emitter */

/** The bursts of one of the library's effects, as sprites. */
export class Effect extends THREE.Group {
  /** @type {{ sprite: THREE.Sprite, emitter: Emitter, frames: THREE.Texture[], velocity: THREE.Vector3, age: number, life: number, size: number }[]} */
  #particles = [];
  /** @type {{ emitter: Emitter, frames: THREE.Texture[] }[]} */
  #sources = [];

  /** @param {string} name */
  async load(name) {
    for (const emitter of /** @type {Emitter[]} */ ((await json(`fx/${name}.json`)).emitters)) {
      const [sheet, [across, down]] = [await new THREE.TextureLoader().loadAsync(url(`fx/${emitter.sheet}`)), emitter.frames];
      sheet.colorSpace = THREE.SRGBColorSpace;
      sheet.repeat.set(1 / across, 1 / down);
      const frames = Array.from({ length: across * down }, () => sheet.clone());
      frames.forEach((frame, at) => frame.offset.set((at % across) / across, 1 - Math.floor(at / across + 1) / down));
      this.#sources.push({ emitter, frames });
    }
    return this;
  }

  /** @param {THREE.Vector3} at @param {number} size Beside a lightweight. @param {number} share Of its particles. */
  burst(at, size, share) {
    const between = (/** @type {number[]} */ [low, high]) => THREE.MathUtils.randFloat(low, high);
    for (const { emitter, frames } of this.#sources) {
      for (let count = 0; count < emitter.burst * share; count++) {
        const blending = emitter.glows ? THREE.AdditiveBlending : THREE.NormalBlending;
        const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map: frames[0], blending, depthWrite: false }));
        const tilt = THREE.MathUtils.degToRad(emitter.cone) * Math.sqrt(Math.random());
        const velocity = new THREE.Vector3().setFromSphericalCoords(between(emitter.speed) * Math.sqrt(size), tilt, between([0, 2 * Math.PI]));
        sprite.position.copy(at);
        this.add(sprite);
        this.#particles.push({ sprite, emitter, frames, velocity, age: 0, life: between(emitter.life), size });
      }
    }
  }

  /** @param {number} seconds @param {THREE.Camera} camera */
  update(seconds, camera) {
    this.#particles = this.#particles.filter((particle) => {
      const { sprite, emitter, frames, velocity, life, size } = particle;
      const share = particle.age / life;
      if (share >= 1) {
        sprite.removeFromParent().material.dispose();
        return false;
      }
      particle.age += seconds;
      velocity.multiplyScalar(Math.exp(-emitter.drag * seconds)).y -= 9.81 * emitter.gravity * seconds;
      sprite.position.addScaledVector(velocity, seconds);
      sprite.scale.setScalar(size * THREE.MathUtils.lerp(emitter.width[0], emitter.width[1], share));
      const seen = velocity.clone().transformDirection(camera.matrixWorldInverse);
      Object.assign(sprite.material, { map: frames[Math.floor(share * frames.length)], rotation: emitter.sprite === "streak" ? Math.atan2(-seen.x, seen.y) : 0 });
      return true;
    });
  }
}
