// Gives each mesh of the scene the materials that run the look.

import * as THREE from "three";

/** @typedef {Record<string, THREE.IUniform>} Uniforms */
/** @typedef {THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>} LoadedMesh */

const WHITE = new THREE.DataTexture(new Uint8Array([255, 255, 255, 255]));
WHITE.needsUpdate = true;

/** @type {Map<string, Promise<THREE.Texture>>} */
const textures = new Map();

/** @type {(file: string, isColor: boolean) => Promise<THREE.Texture>} */
function loadTexture(file, isColor) {
  const key = `${file} ${isColor}`;
  const colorSpace = isColor ? THREE.SRGBColorSpace : THREE.NoColorSpace;
  const settings = { colorSpace, flipY: false, wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping };
  const loading =
    textures.get(key) ?? new THREE.TextureLoader().loadAsync(file).then((texture) => Object.assign(texture, settings));
  textures.set(key, loading);
  return loading;
}

/** A square of 32-bit floats, four to a texel. @type {(file: string) => Promise<THREE.Texture>} */
export async function loadField(file) {
  const floats = new Float32Array(await (await fetch(file)).arrayBuffer());
  const side = Math.sqrt(floats.length / 4);
  return Object.assign(new THREE.DataTexture(floats, side, side, THREE.RGBAFormat, THREE.FloatType), {
    needsUpdate: true,
  });
}

/** The look's code for a stage, and then its entry point. @type {(stage: string) => Promise<string>} */
async function loadShader(stage) {
  const parts = ["look", "main"].map(async (name) => (await fetch(`${name}.${stage}.glsl`)).text());
  return (await Promise.all(parts)).join("\n");
}

const [vertexShader, fragmentShader] = await Promise.all(["vert", "frag"].map(loadShader));

/**
 * What a mesh's material and object give the shaders.
 * @param {LoadedMesh} mesh
 * @param {THREE.Object3D} object The node that it belongs to.
 * @param {import("three/addons/loaders/GLTFLoader.js").GLTFParser} parser
 * @returns {Promise<Uniforms>}
 */
export async function uniformsOf({ material, matrixWorld }, object, parser) {
  const { look, textures, shadowColorFactor, shadowColorTexture, isUnlit } = material.userData;
  const { switches, focus, seed, room, opened } = object.userData;
  const shadowMap = shadowColorTexture ? await parser.getDependency("texture", shadowColorTexture.index) : WHITE;
  shadowMap.colorSpace = THREE.SRGBColorSpace;
  /** @type {Record<string, unknown>} */
  const values = {
    look: { ...look, ...switches },
    scumble_object: { world_from_local: matrixWorld, applies: [0, 0], focus, seed, scale: object.scale.x, room, opened },
    scumble_material: {
      light: material.color,
      gloss: 1 - material.roughness,
      shadow: shadowColorFactor ?? material.color,
      derives_shadow: shadowColorFactor ? 0 : 1,
      emission: material.emissive,
      alpha_cutoff: material.alphaTest,
      opacity: material.transparent ? material.opacity : -1,
      has_light_image: material.map ? 1 : 0,
      has_shadow_image: shadowColorTexture ? 1 : 0,
      is_unlit: isUnlit ? 1 : 0,
    },
    scumble_light_texture: material.map ?? WHITE,
    scumble_shadow_texture: shadowMap,
  };
  for (const [name, { file, is_color }] of Object.entries(textures)) values[name] = await loadTexture(file, is_color);
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}

/**
 * @param {"PAINT" | "VEIL" | "CAST"} pass A veil is the see-through part of a material.
 * @param {Uniforms} uniforms
 * @param {boolean} cutsOut
 * @param {THREE.Side} seenSide
 * @returns {THREE.RawShaderMaterial}
 */
export function materialFor(pass, uniforms, cutsOut, seenSide) {
  // The maps are drawn with their first row at the bottom, which turns every triangle over.
  const side = pass === "CAST" && seenSide === THREE.FrontSide ? THREE.BackSide : seenSide;
  return new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader,
    fragmentShader,
    uniforms,
    defines: { [pass]: true, CUTS_OUT: cutsOut },
    side,
    transparent: pass === "VEIL",
    premultipliedAlpha: true,
    depthWrite: pass !== "VEIL",
    polygonOffset: pass === "CAST",
    polygonOffsetFactor: 0.5,
  });
}

/**
 * A geometry that is drawn once for each copy of a placed asset. Anything else has one copy, which moves nothing.
 * @param {THREE.BufferGeometry} geometry
 * @param {number[][]} copies Each is a position and a scale, a quaternion, and a seed.
 * @returns {THREE.InstancedBufferGeometry}
 */
export function withCopies({ index, attributes }, copies = [[0, 0, 0, 1, 0, 0, 0, 1, 0]]) {
  const numbers = new THREE.InstancedInterleavedBuffer(new Float32Array(copies.flat()), 9);
  const instanced = Object.assign(new THREE.InstancedBufferGeometry(), { index, instanceCount: copies.length });
  instanced.attributes = {
    ...attributes,
    copy_place: new THREE.InterleavedBufferAttribute(numbers, 4, 0),
    copy_turn: new THREE.InterleavedBufferAttribute(numbers, 4, 4),
    copy_seed: new THREE.InterleavedBufferAttribute(numbers, 1, 8),
  };
  return instanced;
}
