// Writes frames to a video, each at its exact time. It is a script of its own, fetched only when it is needed.

import {
  BufferTarget,
  EncodedPacket,
  EncodedVideoPacketSource,
  Mp4OutputFormat,
  Output,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
} from "mediabunny";

/** Brush strokes that change on every frame need far more than film does. */
const BITS_A_PIXEL = 0.5;

export interface Video {
  extension: string;
  add(pixels: Uint8Array<ArrayBuffer>): Promise<void>;
  finish(): Promise<Uint8Array>;
  cancel(): void;
}

/** An MP4 where the browser can encode H.264, and otherwise a WebM. Both sides must be even. */
export async function beginVideo(width: number, height: number, fps: number): Promise<Video> {
  const bitrate = Math.round(Math.max(BITS_A_PIXEL * width * height * Math.max(fps, 20), 1e6));
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height, bitrate });
  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = codec ? new VideoSampleSource({ codec, bitrate }) : new EncodedVideoPacketSource("vp8");
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  let count = 0;
  return {
    extension: format.fileExtension.slice(1),
    async add(pixels: Uint8Array<ArrayBuffer>): Promise<void> {
      const [timestamp, duration, size] = [count++ / fps, 1 / fps, { codedWidth: width, codedHeight: height }];
      if (source instanceof EncodedVideoPacketSource) {
        const packet = new EncodedPacket(await keyFrameOf(pixels, width, height), "key", timestamp, duration);
        const colorSpace = {
          primaries: "bt709",
          transfer: "iec61966-2-1",
          matrix: "smpte170m",
          fullRange: false,
        } as const;
        return source.add(packet, { decoderConfig: { codec: "vp8", ...size, colorSpace } });
      }
      const sample = new VideoSample(pixels, { format: "RGBX", ...size, timestamp, duration });
      await source.add(sample).finally((): void => sample.close());
    },
    async finish(): Promise<Uint8Array> {
      await output.finalize();
      return new Uint8Array(output.target.buffer ?? []);
    },
    cancel(): void {
      if (output.state === "started") output.cancel().catch((): void => {});
    },
  };
}

/** Over plain http there is no WebCodecs. But a lossy WebP is one key frame of VP8, and a canvas can write that. */
async function keyFrameOf(pixels: Uint8Array<ArrayBuffer>, width: number, height: number): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(width, height);
  canvas
    .getContext("2d", { alpha: false })
    ?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);
  const webp = await canvas.convertToBlob({ type: "image/webp", quality: 0.92 });
  const file = new DataView(await webp.arrayBuffer());
  for (let at = 12; webp.type === "image/webp" && at + 8 <= file.byteLength;) {
    const length = file.getUint32(at + 4, true);
    const chunk = new Uint8Array(file.buffer, at, 8 + length);
    if (String.fromCharCode(...chunk.subarray(0, 4)) === "VP8 ") return chunk.subarray(8);
    at += 8 + length + (length % 2);
  }
  throw "this browser cannot encode video here. Save a GIF, or open the page over https";
}
