// From linear light to the canvas, with Lamplight's own bloom and tone curve.

import * as THREE from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { fetchOrThrow, withoutVersion } from "../lamplight.js";

/** The smallest level of the bloom pyramid is about this many pixels high. */
const SMALLEST_LEVEL = 8;
/** Of each level, the share that comes from the wider ones. */
const SPREAD = 0.65;

/** A canvas of more pixels than this is sharp enough with one sample of each. */
const MOST_SUPERSAMPLED = 2.2e6;

const VERTEX_SHADER = `
in vec3 position;
out vec2 lamplight_uv;
void main() {
  lamplight_uv = 0.5 + 0.5 * position.xy;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

// A tent filter. The limit keeps one glint from making the whole glow flicker.
const RESAMPLE = `
precision highp float;
uniform sampler2D source;
uniform float share;
in vec2 lamplight_uv;
out vec4 colour;
void main() {
  colour = vec4(0.0, 0.0, 0.0, share);
  for (int corner = 0; corner < 4; corner++) {
    vec2 offset = 0.75 * (2.0 * vec2(corner & 1, corner >> 1) - 1.0) / vec2(textureSize(source, 0));
    colour.rgb += 0.25 * min(texture(source, lamplight_uv + offset).rgb, 60.0);
  }
}`;

/** @param {string} fragmentShader @param {string[]} names */
function pass(fragmentShader, names) {
  const uniforms = Object.fromEntries(names.map((name) => [name, new THREE.Uniform(/** @type {unknown} */ (null))]));
  return new THREE.RawShaderMaterial({ glslVersion: THREE.GLSL3, vertexShader: VERTEX_SHADER, fragmentShader, uniforms, transparent: true, depthTest: false });
}

export class Darkroom {
  #picture = new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, samples: 4 });
  #levels = Array.from({ length: 12 }, () => new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, depthBuffer: false }));
  #resample = pass(RESAMPLE, ["source", "share"]);
  #quad = new FullScreenQuad();

  /** @param {THREE.WebGLRenderer} renderer */
  static async open(renderer) {
    return new Darkroom(renderer, await (await fetchOrThrow(new URL("develop.glsl", import.meta.url))).text());
  }

  /** @param {THREE.WebGLRenderer} renderer @param {string} shader */
  constructor(renderer, shader) {
    this.renderer = renderer;
    this.develop = pass(withoutVersion(shader), ["lamplight_picture", "lamplight_glow"]);
  }

  /** A camera that is still gets four samples a pixel. @param {THREE.Scene} scene @param {THREE.Camera} camera @param {boolean} isStill */
  draw(scene, camera, isStill) {
    const { renderer } = this;
    renderer.setDrawingBufferSize(window.innerWidth, window.innerHeight, Math.min(window.devicePixelRatio, 2));
    const { width, height } = renderer.domElement;
    const scale = isStill && width * height <= MOST_SUPERSAMPLED ? 2 : 1;
    this.#picture.setSize(scale * width, scale * height);
    renderer.setRenderTarget(this.#picture);
    renderer.render(scene, camera);

    const levels = this.#levels.slice(0, Math.log2(Math.max(height / SMALLEST_LEVEL, 2)));
    renderer.autoClear = false;
    for (const [index, level] of levels.entries()) {
      level.setSize(Math.max(width >> (index + 1), 1), Math.max(height >> (index + 1), 1));
      this.#run(this.#resample, { source: (levels[index - 1] ?? this.#picture).texture, share: 1 }, level);
    }
    for (let index = levels.length - 1; index > 0; index--) {
      this.#run(this.#resample, { source: levels[index].texture, share: SPREAD }, levels[index - 1]);
    }
    this.#run(this.develop, { lamplight_picture: this.#picture.texture, lamplight_glow: levels[0].texture }, null);
    renderer.autoClear = true;
  }

  /** @param {THREE.RawShaderMaterial} material @param {Record<string, unknown>} values @param {THREE.WebGLRenderTarget | null} target */
  #run(material, values, target) {
    for (const [name, value] of Object.entries(values)) material.uniforms[name].value = value;
    this.#quad.material = material;
    this.renderer.setRenderTarget(target);
    this.#quad.render(this.renderer);
  }
}
