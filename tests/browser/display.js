// A display for the browsers that have no WebGL without one.

import { spawn } from "node:child_process";
import { once } from "node:events";

/** The environment for a browser. On Linux it names an X server that lasts as long as the test. */
export async function display(context) {
  if (process.platform !== "linux") return process.env;
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x700x24"]);
  context.after(() => server.kill());
  await once(server, "spawn");
  const number = String((await once(server.stdout, "data"))[0]).trim();
  return { ...process.env, DISPLAY: `:${number}`, MOZ_ENABLE_WAYLAND: "0", GDK_BACKEND: "x11" };
}
