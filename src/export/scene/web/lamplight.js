// Puts Lamplight's rooms behind the panes of an exported glTF, in three.js with WebGL 2:
//
//     const gltf = await new GLTFLoader().loadAsync("house/scene.glb");
//     const rooms = await addRooms(gltf.scene, "house/");
//     rooms.hour = 21;

import * as THREE from "three";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {{ hour: number, to_sun: Triple, sun_lux: Triple, level_lux: Triple, white: number }} DaylightEntry
 * @typedef {{ name: string, eye: Triple, target: Triple, fov: number, shift: [number, number], roll: number,
 *             ortho: number | null, hour: number, brighten: number }} Shot
 * @typedef {{ version: number, model: string, tables: string, light: string, emission: number, shots: Shot[],
 *             daylight: DaylightEntry[] }} Description
 */

const VERSION = 1;

const VERTEX_SHADER = `
out vec3 lamplight_position;
flat out vec2 lamplight_pane;
void main() {
  lamplight_position = position;
  lamplight_pane = uv;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

/** The exported shader, followed by the renderer's own tone mapping. @param {string} source */
function fragmentShader(source) {
  return `
#define main lamplight_main
${withoutVersion(source)}
#undef main
#define gl_FragColor lamplight_colour
void main() {
  lamplight_main();
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`;
}

/** three.js writes that line itself. @param {string} source */
export function withoutVersion(source) {
  return source.replace("#version 300 es", "");
}

/** @param {URL} url */
export async function fetchOrThrow(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname} could not be read (status ${response.status}).`);
  return response;
}

/** A lamp's brightness from 0 to 1. @param {[number, number]} hours from its extras @param {number} hour */
export function lampLevel([on, length], hour) {
  const since = THREE.MathUtils.euclideanModulo(hour - on, 24);
  return length > 24 ? 1 : THREE.MathUtils.clamp(Math.min(since, length - since) / 0.02, 0, 1);
}

export class Rooms {
  /** Hours since midnight. */
  hour = 21;
  /** A factor on the exposure, which otherwise follows the hour. */
  gain = 1;

  /** @param {Description} description @param {string} shader @param {THREE.Texture} tables @param {THREE.Texture} light */
  constructor(description, shader, tables, light) {
    this.description = description;
    this.textures = [tables, light];
    const view = { eye: new THREE.Vector4(), hour: 0, gain: 1 };
    this.material = new THREE.ShaderMaterial({
      glslVersion: THREE.GLSL3,
      vertexShader: VERTEX_SHADER,
      fragmentShader: fragmentShader(shader),
      uniforms: { lamplight_view: { value: view }, lamplight_tables: { value: tables }, lamplight_light: { value: light } },
    });
    const inverse = new THREE.Matrix4();
    this.material.onBeforeRender = (_renderer, _scene, camera, _geometry, mesh) => {
      // The shader works in the mesh's own space, so the building may be moved, turned and scaled.
      const isOrthographic = camera instanceof THREE.OrthographicCamera;
      view.eye.set(0, 0, Number(isOrthographic), Number(!isOrthographic));
      view.eye.applyMatrix4(camera.matrixWorld).applyMatrix4(inverse.copy(mesh.matrixWorld).invert());
      // Rounding must not turn a direction into a point.
      view.eye.w = Number(!isOrthographic);
      [view.hour, view.gain] = [this.hour, this.gain];
      this.material.uniformsNeedUpdate = true;
    };
  }

  /** The sun at this hour, and the factor that takes lux and cd/m² to the windows' own exposure. */
  daylight() {
    const entries = this.description.daylight;
    const place = (THREE.MathUtils.euclideanModulo(this.hour, 24) / 24) * entries.length;
    const [from, to] = [entries[Math.floor(place)], entries[Math.ceil(place) % entries.length]];
    /** @param {"to_sun" | "sun_lux"} key */
    const between = (key) => new THREE.Vector3(...from[key]).lerp(new THREE.Vector3(...to[key]), place % 1);
    const white = from.white * (to.white / from.white) ** (place % 1);
    return { toSun: between("to_sun").normalize(), sunLux: between("sun_lux"), exposure: this.gain / white };
  }

  /** A box that shows, from within, the sky that the glass mirrors. @param {number} size */
  makeSky(size) {
    const box = new THREE.BoxGeometry().scale(-size, size, size);
    box.attributes.uv.array.fill(-1);
    return new THREE.Mesh(box, this.material);
  }

  dispose() {
    for (const resource of [this.material, ...this.textures]) resource.dispose();
  }
}

/**
 * Gives every mesh of panes under `root` the window material.
 * @param {THREE.Object3D} root the loaded glTF's scene
 * @param {string | URL} folder the exported folder, with a slash at its end
 */
export async function addRooms(root, folder) {
  /** @param {string} name */
  const beside = (name) => new URL(name, new URL(folder, document.baseURI));
  /** @type {Description} */
  const description = await (await fetchOrThrow(beside("lamplight.json"))).json();
  if (description.version !== VERSION) {
    throw new Error(`the export is of version ${description.version}, and this module reads ${VERSION}.`);
  }
  const [shader, tables, light] = await Promise.all([
    fetchOrThrow(beside("window.glsl")).then((response) => response.text()),
    new THREE.TextureLoader().loadAsync(beside(description.tables).href),
    new EXRLoader().loadAsync(beside(description.light).href),
  ]);
  // The shader counts rows from the top, and the EXR loader has turned its picture over.
  Object.assign(tables, { flipY: false, generateMipmaps: false, minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter });
  light.flipY = true;
  const rooms = new Rooms(description, shader, tables, light);
  root.traverse((node) => {
    if (node instanceof THREE.Mesh && node.userData.lamplight?.windows) node.material = rooms.material;
  });
  return rooms;
}
