// Drives the system's WebKit by plain WebDriver, because Playwright drives only its own build of it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { PNG } from "pngjs";

import { PATIENCE_MS } from "./session.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function until(what, attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(200)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** Starts WebKit's MiniBrowser, with empty storage. */
export async function launchWebKit(env) {
  const port = await freePort();
  const driver = spawn(process.env.WEBKIT_DRIVER ?? "/usr/bin/WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
  await once(driver, "spawn");
  const request = async (method, path, body) => {
    const options = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, options);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await until("WebKit's driver", () => {
      if (driver.exitCode !== null) throw new Error(`WebKit's driver ended with ${driver.exitCode}`);
      return request("GET", "/status").catch(() => false);
    });
    const { sessionId } = await request("POST", "/session", { capabilities: { alwaysMatch: { timeouts: { script: PATIENCE_MS } } } });
    const send = (method, path, body) => request(method, `/session/${sessionId}${path}`, body);
    return new WebKit(send, driver);
  } catch (error) {
    driver.kill();
    throw error;
  }
}

class WebKit {
  constructor(send, driver) {
    [this.send, this.driver] = [send, driver];
  }

  evaluate(action, ...args) {
    return this.send("POST", "/execute/sync", { script: `return (${action})(...arguments)`, args });
  }

  /** Waits for an element, and returns its path among the driver's commands. */
  async find(selector) {
    const element = await until(selector, () => this.evaluate((selector) => document.querySelector(selector), selector));
    return `/element/${Object.values(element)[0]}`;
  }

  async text(selector) {
    return this.send("GET", `${await this.find(selector)}/property/textContent`);
  }

  async click(selector) {
    await this.send("POST", `${await this.find(selector)}/click`, {});
  }

  type(text) {
    const actions = [...text].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
    return this.send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** Cut from the whole window, because the driver's picture of one element has stray scroll bars in it. */
  async screenshot(selector) {
    const box = await this.send("GET", `${await this.find(selector)}/rect`);
    const whole = PNG.sync.read(Buffer.from(await this.send("GET", "/screenshot"), "base64"));
    const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
    const part = new PNG({ width, height });
    PNG.bitblt(whole, part, x, y, width, height);
    return part;
  }

  close() {
    return this.send("DELETE", "").finally(() => this.driver.kill());
  }
}
