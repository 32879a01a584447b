// Reads the zips that the page downloads.

import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";

/** Each file's bytes, by its name. */
export function unzip(path) {
  const [zip, files] = [readFileSync(path), {}];
  const end = zip.lastIndexOf("PK\x05\x06");
  for (let entry = zip.readUInt32LE(end + 16), left = zip.readUInt16LE(end + 10); left > 0; left -= 1) {
    const [method, nameLength, extraLength, commentLength] = [10, 28, 30, 32].map((offset) => zip.readUInt16LE(entry + offset));
    const [size, header] = [20, 42].map((offset) => zip.readUInt32LE(entry + offset));
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const bytes = zip.subarray(start, start + size);
    files[zip.toString("utf8", entry + 46, entry + 46 + nameLength)] = method === 0 ? bytes : inflateRawSync(bytes);
    entry += 46 + nameLength + extraLength + commentLength;
  }
  return files;
}
