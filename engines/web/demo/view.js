/** @import { Robot } from "../pitcrew/index.js" */
/** @import { CombatEvent, Vec } from "../pitcrew/types.js" */
import * as THREE from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Effect } from "./effect.js";
import { url } from "./files.js";

/** @type {Map<string, Promise<THREE.Group>>} */
const models = new Map();

/** A copy of a model. @param {string} path */
export async function model(path) {
  const loading = models.get(path) ?? new GLTFLoader().loadAsync(url(path)).then((gltf) => gltf.scene);
  models.set(path, loading);
  return (await loading).clone();
}

export class View {
  scene = new THREE.Scene();
  stage = new THREE.Group();
  camera = new THREE.PerspectiveCamera(55);
  sun = new THREE.DirectionalLight(0xffffff, 2);
  sparks = new Effect();
  blast = new Effect();
  /** @type {{ robot: Robot, nodes: (THREE.Object3D | undefined)[] }[]} */
  figures = [];
  halfWidth = 1;
  /** The way that the camera looks, on the floor. */
  heading = new THREE.Vector3();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.renderer.shadowMap.enabled = this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.scene.environment = new THREE.PMREMGenerator(this.renderer).fromScene(new RoomEnvironment()).texture;
    this.scene.environmentIntensity = 0.6;
    this.scene.add(this.stage, this.sun, this.sparks, this.blast);
  }

  /** Clears the stage. @param {THREE.Object3D} set @param {{ size: number, position: Vec, halfWidth: number }} placing */
  show(set, { size, position, halfWidth }) {
    this.stage.clear().add(set);
    [this.figures, this.halfWidth] = [[], halfWidth];
    set.scale.setScalar(size);
    set.position.fromArray(position);
    // One sun is far quicker to draw than the set's dozen lamps.
    set.traverse((node) => Object.assign(node, { receiveShadow: true, visible: !(node instanceof THREE.Light) }));
    // Bare metal would show no shadow.
    set.getObjectByName("floor")?.traverse((node) => node instanceof THREE.Mesh && (node.material.metalness = 0.3));
    const reach = 1.4 * halfWidth;
    this.sun.position.set(-0.8 * reach, 2 * reach, 0.5 * reach);
    this.sun.shadow.normalBias = 0.002 * reach;
    Object.assign(this.sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach }).updateProjectionMatrix();
    Object.assign(this.camera, { near: 0.02 * halfWidth, far: 20 * halfWidth });
    this.heading.set(0, 0, 1);
  }

  /** @param {Robot} robot @param {THREE.Object3D} figure */
  add(robot, figure) {
    figure.traverse((node) => (node.castShadow = true));
    this.stage.add(figure);
    // three.js turns the space in `link 0` into an underscore.
    this.figures.push({ robot, nodes: robot.design.links.map((_, link) => figure.getObjectByName(`link_${link}`)) });
  }

  /** @param {CombatEvent} event */
  mark(event) {
    const size = event.robot.design.usual.scale;
    if ("strength" in event) this.sparks.burst(new THREE.Vector3(...event.at), size, event.strength);
    if (event.kind === "knocked_out") this.blast.burst(new THREE.Vector3(...event.robot.whole().centre), size, 1);
  }

  /** From behind the first robot. @param {number} seconds Since the last frame. */
  draw(seconds) {
    for (const { robot, nodes } of this.figures) {
      nodes.forEach((node, link) => {
        const { position, rotation } = robot.poseOf(link);
        node?.position.fromArray(position);
        node?.quaternion.fromArray(rotation);
      });
    }
    const [{ robot }] = this.figures;
    const [at, { size }] = [new THREE.Vector3(...robot.whole().centre).setY(0), robot.design];
    this.heading.lerp(new THREE.Vector3(...robot.forward()).setY(0), 1 - Math.exp(-2 * seconds)).normalize();
    this.camera.position.copy(at).addScaledVector(this.heading, -2.4 * size).clampScalar(-0.97 * this.halfWidth, 0.97 * this.halfWidth).setY(1.5 * size);
    this.camera.lookAt(at.addScaledVector(this.heading, 0.9 * size));
    [this.sparks, this.blast].forEach((effect) => effect.update(seconds, this.camera));
    const { clientWidth: width, clientHeight: height, width: drawn, height: drawnHeight } = this.renderer.domElement;
    const ratio = Math.min(devicePixelRatio, 2);
    if (drawn !== Math.floor(width * ratio) || drawnHeight !== Math.floor(height * ratio)) this.renderer.setDrawingBufferSize(width, height, ratio);
    Object.assign(this.camera, { aspect: width / height }).updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
  }
}
