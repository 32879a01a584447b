// A model file for tests to drop.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

import { OUTPUT } from "./pictures.js";

export function writeFile(name, content) {
  mkdirSync(dirname(`${OUTPUT}/${name}`), { recursive: true });
  writeFileSync(`${OUTPUT}/${name}`, content);
  return resolve(OUTPUT, name);
}

/** A square that lies flat, as a .gltf with its buffer and its texture in other files. Returns the three paths. */
export function writeTile(folder, png) {
  const corners = [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]];
  const binary = Buffer.from(new Float32Array([...corners.flatMap(([u, v]) => [u, 0, v]), ...corners.flat()]).buffer);
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ name: "glaze", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "maps/my%20glaze.png" }],
    accessors: [[0, "VEC3"], [72, "VEC2"]].map(([byteOffset, type]) => ({ bufferView: 0, byteOffset, componentType: 5126, type, count: 6 })),
    bufferViews: [{ buffer: 0, byteLength: binary.length }],
    buffers: [{ uri: "tile.bin", byteLength: binary.length }],
  };
  return Object.entries({ "tile.gltf": JSON.stringify(json), "tile.bin": binary, "maps/my glaze.png": png }).map(([name, content]) => writeFile(`${folder}/${name}`, content));
}

/** A green pyramid, three centimetres high. Returns the file's path. */
export function writePyramid(name) {
  const base = [[-1, 0, 1], [1, 0, 1], [1, 0, -1], [-1, 0, -1]];
  const corners = base.flatMap((corner, index) => [corner, base[(index + 1) % 4], [0, 1.5, 0]]);
  const binary = Buffer.from(new Float32Array(corners.flat().map((length) => length * 0.02)).buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.02, 0.6, 0.05, 1] } }],
    accessors: [{ bufferView: 0, componentType: 5126, type: "VEC3", count: corners.length }],
    bufferViews: [{ buffer: 0, byteLength: binary.length }],
    buffers: [{ byteLength: binary.length }],
  });
  const text = json.padEnd(Math.ceil(json.length / 4) * 4);
  const word = (number) => Buffer.from(new Uint32Array([number]).buffer);
  const parts = ["glTF", word(2), word(28 + text.length + binary.length), word(text.length), "JSON", text, word(binary.length), "BIN\0", binary];
  return writeFile(name, Buffer.concat(parts.map((part) => Buffer.from(part))));
}
