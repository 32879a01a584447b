// Draws the scene: the sun's shadow map, the map of what is near the ground, and then the picture.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";

import { loadField, materialFor, uniformsOf, withCopies } from "./materials.js";

const CONTACT_MAP_SIZE = 256;

const settings = await (await fetch("scene.json")).json();
const { scene: loaded, parser } = await new GLTFLoader().loadAsync("scene.glb");
document.title = settings.title;

const renderer = new THREE.WebGLRenderer();
const camera = new THREE.PerspectiveCamera(settings.camera.lens, 1, settings.camera.near, settings.camera.far);
const controls = new OrbitControls(camera, renderer.domElement);
camera.position.fromArray(settings.camera.eye);
controls.target.fromArray(settings.camera.target);
controls.update();

/** @type {(side: number, options?: THREE.RenderTargetOptions) => THREE.WebGLRenderTarget} */
const target = (side, options) => new THREE.WebGLRenderTarget(side, side, { type: THREE.HalfFloatType, ...options });
const shadowSide = settings.frame.shadow_map_size;
const depthTexture = new THREE.DepthTexture(shadowSide, shadowSide, THREE.FloatType);
depthTexture.compareFunction = THREE.LessEqualCompare;
depthTexture.magFilter = depthTexture.minFilter = THREE.LinearFilter;
const shadowMap = target(shadowSide, { depthTexture, format: THREE.RedFormat, type: THREE.UnsignedByteType });
const [below, halfBlurred, contactMap] = [0, 1, 2].map(() => target(CONTACT_MAP_SIZE));
const picture = target(1, { samples: 4 });

// Every material shares these, so setting one sets it for all.
const frame = { ...settings.frame, eye: camera.position, picture_size: new THREE.Vector2() };
/** @type {import("./materials.js").Uniforms} */
const shared = { scumble_frame: { value: frame }, scumble_seconds: { value: 0 } };
if (settings.lamps) shared.scumble_lamps = { value: settings.lamps };
for (const [name, file] of Object.entries(settings.fields)) shared[name] = { value: await loadField(file) };
const maps = { scumble_shadow_map: { value: depthTexture }, scumble_contact_map: { value: contactMap.texture } };
// A pass cannot read the map that it draws.
const blank = target(1, { depthTexture: depthTexture.clone() });
renderer.initRenderTarget(blank);
const noMaps = { scumble_shadow_map: { value: blank.depthTexture }, scumble_contact_map: { value: null } };

const [seen, casters, standing] = [0, 1, 2].map(() => new THREE.Scene());
seen.background = new THREE.Color().fromArray(settings.backdrop);
standing.background = new THREE.Color(1, 1, 1);
loaded.updateMatrixWorld();
for (const object of loaded.children) {
  for (const mesh of object instanceof THREE.Mesh
    ? [object]
    : object.children.filter((it) => it instanceof THREE.Mesh)) {
    const uniforms = { ...shared, ...(await uniformsOf(mesh, object, parser)) };
    const geometry = withCopies(mesh.geometry, object.userData.copies);
    /** @type {(scene: THREE.Scene, pass: "PAINT" | "VEIL" | "CAST") => void} */
    const add = (scene, pass) => {
      const all = { ...uniforms, ...(pass === "CAST" ? noMaps : maps) };
      const material = materialFor(pass, all, settings.cuts_out, mesh.material.side);
      const copy = new THREE.Mesh(geometry, material);
      copy.applyMatrix4(mesh.matrixWorld);
      // A vertex hook may move it out of its bounds.
      copy.frustumCulled = false;
      scene.add(copy);
    };
    if (object.userData.is_seen) add(seen, "PAINT");
    if (object.userData.is_seen && mesh.material.transparent) add(seen, "VEIL");
    if (object.userData.casts_shadow) add(casters, "CAST");
    if (object.userData.stands) add(standing, "CAST");
  }
}

/** @type {(source: THREE.WebGLRenderTarget, along: string, result: string) => FullScreenQuad} */
function blurOf(source, along, result) {
  const vertexShader = "varying vec2 at; void main() { at = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }";
  const fragmentShader = `varying vec2 at; uniform sampler2D source;
    void main() {
      float mean = 0.0;
      for (float i = -6.0; i <= 6.0; i++) {
        mean += (7.0 - abs(i)) / 49.0 * texture2D(source, at + i * ${along} / ${CONTACT_MAP_SIZE}.0).r;
      }
      gl_FragColor = vec4(${result});
    }`;
  const uniforms = { source: { value: source.texture } };
  return new FullScreenQuad(new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms }));
}
// The first half of the blur also turns height above the ground into closeness to it.
const [across, down] = [blurOf(below, "vec2(1, 0)", "1.0 - mean"), blurOf(halfBlurred, "vec2(0, 1)", "mean")];
const display = new FullScreenQuad(new THREE.MeshBasicMaterial({ map: picture.texture }));

/** @type {(scene: THREE.Scene, clipFromWorld: THREE.Matrix4 | number[], into: THREE.WebGLRenderTarget) => void} */
function drawScene(scene, clipFromWorld, into) {
  frame.clip_from_world = clipFromWorld;
  renderer.setRenderTarget(into);
  renderer.render(scene, camera);
}

/** @type {(quad: FullScreenQuad, into: THREE.WebGLRenderTarget | null) => void} */
function drawQuad(quad, into) {
  renderer.setRenderTarget(into);
  quad.render(renderer);
}

/** @type {(seconds: number) => void} */
function draw(seconds) {
  shared.scumble_seconds.value = seconds % 3600;
  drawScene(casters, settings.clip_from_sun, shadowMap);
  if (settings.clip_from_below) {
    drawScene(standing, settings.clip_from_below, below);
    drawQuad(across, halfBlurred);
    drawQuad(down, contactMap);
  }
  camera.updateMatrixWorld();
  drawScene(seen, camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse), picture);
  drawQuad(display, null);
}

/** The time that is on show, or NaN when the view has changed. */
let shown = NaN;

/** @returns {void} */
function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  renderer.getDrawingBufferSize(frame.picture_size);
  picture.setSize(frame.picture_size.x, frame.picture_size.y);
  camera.aspect = innerWidth / innerHeight;
  // A narrow window zooms out, to keep the width that the scene was composed for.
  camera.zoom = Math.min(camera.aspect / settings.camera.aspect, 1);
  camera.updateProjectionMatrix();
  shown = NaN;
}

resize();
addEventListener("resize", resize);
controls.addEventListener("change", () => (shown = NaN));
document.body.replaceChildren(renderer.domElement);

const held = new URLSearchParams(location.search).get("time");
renderer.setAnimationLoop((milliseconds) => {
  const now = held === null ? settings.time + milliseconds / 1000 : Number(held);
  const seconds = settings.is_continuous ? now : Math.floor(now * settings.rate + 1e-6) / settings.rate;
  if (seconds !== shown) draw((shown = seconds));
  document.body.dataset.drawn = "true";
});
