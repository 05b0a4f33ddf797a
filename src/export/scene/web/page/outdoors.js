// Lights the walls with three.js's own materials, by the same sun, sky and exposure as the windows.

import * as THREE from "three";
import { lampLevel } from "../lamplight.js";

/** Metres to the far plane. */
export const FAR = 20000;
/** Only the lamps nearest to what is looked at shine, since every pixel pays for each. */
const MOST_LAMPS = 12;
/** The most metres that the sun's shadow map spans. */
const WIDEST_SHADOWS = 160;

/** Replaces the many nodes that share a mesh with one draw. @param {THREE.Object3D} model */
function instance(model) {
  /** @type {Map<string, THREE.Mesh[]>} */
  const groups = new Map();
  model.traverse((node) => {
    if (!(node instanceof THREE.Mesh)) return;
    const key = [node.geometry.id, node.material.id, node.matrixWorld.determinant() < 0].join();
    if (!groups.get(key)?.push(node)) groups.set(key, [node]);
  });
  for (const meshes of [...groups.values()].filter((group) => group.length > 1)) {
    const all = new THREE.InstancedMesh(meshes[0].geometry, meshes[0].material, meshes.length);
    // Only an object's own matrix tells three.js that its triangles are mirrored.
    all.scale.x = Math.sign(meshes[0].matrixWorld.determinant());
    const mirror = new THREE.Matrix4().makeScale(all.scale.x, 1, 1);
    for (const [index, mesh] of meshes.entries()) {
      all.setMatrixAt(index, mirror.clone().multiply(mesh.matrixWorld));
      mesh.removeFromParent();
    }
    model.add(all);
  }
}

export class Outdoors {
  scene = new THREE.Scene();
  #sun = new THREE.DirectionalLight();
  /** Each with its full intensity. @type {Map<THREE.Light, number>} */
  #lamps = new Map();
  /** @type {Map<THREE.MeshStandardMaterial, number>} */
  #emitters = new Map();
  /** @type {THREE.WebGLRenderTarget | undefined} */
  #environment;
  #litFor = "";

  /** @param {THREE.WebGLRenderer} renderer @param {THREE.Object3D} model @param {import("../lamplight.js").Rooms} rooms */
  constructor(renderer, model, rooms) {
    this.rooms = rooms;
    this.prefilter = new THREE.PMREMGenerator(renderer);
    this.sky = rooms.makeSky(FAR);
    this.surroundings = new THREE.Scene().add(rooms.makeSky(10));
    model.updateMatrixWorld();
    this.bounds = new THREE.Box3();
    for (const child of model.children.filter(({ name }) => name !== "ground")) this.bounds.expandByObject(child);
    instance(model);
    model.traverse((node) => {
      if (node instanceof THREE.Light) this.#lamps.set(node, node.intensity);
      if (!(node instanceof THREE.Mesh)) return;
      Object.assign(node, { castShadow: !node.material.transparent, receiveShadow: node.material !== rooms.material });
      node.material.shadowSide = THREE.DoubleSide;
      if (node.material.userData.lamplight) this.#emitters.set(node.material, node.material.emissiveIntensity);
    });
    renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(4096, 4096);
    this.scene.add(model, this.sky, this.#sun, this.#sun.target);
  }

  /** Sets the lights for the rooms' hour. @param {THREE.Vector3} eye @param {THREE.Vector3} target */
  follow(eye, target) {
    const { hour, gain, description } = this.rooms;
    const { toSun, sunLux, exposure } = this.rooms.daylight();
    this.sky.position.copy(eye);
    this.#placeSun(toSun, target);
    this.#sun.color.setFromVector3(sunLux.multiplyScalar(exposure));
    /** @param {THREE.Light} lamp */
    const distance = (lamp) => lamp.getWorldPosition(new THREE.Vector3()).distanceTo(target);
    const nearest = new Set([...this.#lamps.keys()].sort((a, b) => distance(a) - distance(b)).slice(0, MOST_LAMPS));
    for (const [lamp, candela] of this.#lamps) {
      lamp.visible = nearest.has(lamp);
      lamp.intensity = candela * exposure * lampLevel(lamp.userData.lamplight.hours, hour);
    }
    for (const [material, strength] of this.#emitters) {
      material.emissiveIntensity = strength * description.emission * exposure * lampLevel(material.userData.lamplight.hours, hour);
    }
    if (this.#litFor === `${hour} ${gain}`) return;
    this.#litFor = `${hour} ${gain}`;
    this.#environment?.dispose();
    this.#environment = this.prefilter.fromScene(this.surroundings, 0, 0.1, 100, { size: 64 });
    this.scene.environment = this.#environment.texture;
  }

  /** @param {THREE.Vector3} toSun @param {THREE.Vector3} target */
  #placeSun(toSun, target) {
    const { center, radius } = this.bounds.getBoundingSphere(new THREE.Sphere());
    const reach = Math.min(radius, WIDEST_SHADOWS / 2);
    const { shadow, position, target: aim } = this.#sun;
    aim.position.copy(reach < radius ? target : center);
    position.copy(aim.position).addScaledVector(toSun, 2 * radius);
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, far: 12 * radius });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (5 * reach) / shadow.mapSize.x;
  }
}
