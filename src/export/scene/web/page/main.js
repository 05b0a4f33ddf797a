// The page: an orbit camera, the scene's shots and an hour slider. `?shot=NAME&time=HH:MM` chooses the first view.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { addRooms } from "../lamplight.js";
import { Darkroom } from "./develop.js";
import { FAR, Outdoors } from "./outdoors.js";

/** @typedef {import("../lamplight.js").Shot} Shot */

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag */
function element(tag) {
  return document.getElementsByTagName(tag)[0];
}

/** @param {Shot} shot */
function cameraFor(shot) {
  const camera = shot.ortho === null ? new THREE.PerspectiveCamera(shot.fov) : new THREE.OrthographicCamera();
  camera.position.fromArray(shot.eye);
  return camera;
}

/** Gives the camera the shot's lens. @param {ReturnType<typeof cameraFor>} camera @param {Shot} shot @param {THREE.Vector3} target */
function focus(camera, shot, target) {
  const [width, height] = [window.innerWidth, window.innerHeight];
  if (camera instanceof THREE.OrthographicCamera) {
    camera.top = (shot.ortho ?? 1) / 2;
    Object.assign(camera, { bottom: -camera.top, right: (camera.top * width) / height, left: (-camera.top * width) / height });
  }
  // The near plane follows the distance, or a far wall's layers would flicker.
  Object.assign(camera, { near: Math.max(camera.position.distanceTo(target) / 100, 0.05), far: FAR });
  camera.setViewOffset(width, height, shot.shift[0] * height, -shot.shift[1] * height, width, height);
  camera.lookAt(target);
  camera.rotateZ(-THREE.MathUtils.degToRad(shot.roll));
}

export async function show() {
  const renderer = new THREE.WebGLRenderer({ canvas: element("canvas") });
  const gltf = await new GLTFLoader().loadAsync("scene.glb");
  const rooms = await addRooms(gltf.scene, "./");
  const outdoors = new Outdoors(renderer, gltf.scene, rooms);
  const darkroom = await Darkroom.open(renderer);
  const [shots, list, slider] = [rooms.description.shots, element("select"), element("input")];
  let shot = shots[0];
  const controls = new OrbitControls(cameraFor(shot), renderer.domElement);

  let [isDue, isStill] = [false, true];
  function draw() {
    isDue = false;
    const minutes = slider.valueAsNumber;
    element("output").value = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
    rooms.hour = minutes / 60;
    focus(controls.object, shot, controls.target);
    outdoors.follow(controls.object.position, controls.target);
    darkroom.draw(outdoors.scene, controls.object, isStill);
  }
  function drawSoon() {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  }
  function goToShot() {
    shot = shots[list.selectedIndex];
    controls.object = cameraFor(shot);
    controls.target.fromArray(shot.target);
    rooms.gain = 2 ** shot.brighten;
    slider.valueAsNumber = Math.round(shot.hour * 60);
  }

  const asked = new URLSearchParams(location.search);
  list.append(...shots.map(({ name }) => new Option(name, name, false, name === asked.get("shot"))));
  goToShot();
  const time = asked.get("time")?.match(/^(\d\d?):(\d\d)$/);
  if (time) slider.valueAsNumber = (60 * Number(time[1]) + Number(time[2])) % 1440;
  list.addEventListener("change", () => {
    goToShot();
    drawSoon();
  });
  slider.addEventListener("input", drawSoon);
  controls.addEventListener("change", drawSoon);
  for (const event of /** @type {const} */ (["start", "end"])) {
    controls.addEventListener(event, () => {
      isStill = event === "end";
      drawSoon();
    });
  }
  window.addEventListener("resize", drawSoon);
  draw();
  element("nav").hidden = false;
}
