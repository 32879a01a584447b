// Where compilers disagree or fail, the page on each back end must say what `scumble check` says.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

import { writeFile } from "./model.js";
import { SCUMBLE, colorAt } from "./pictures.js";
import { GREY, floorWith, middle, screen } from "./projects.js";
import { COARSE, onBothBackends } from "./suite.js";

const withX = (statements) => screen(`var x = pixel.uv.x; var u = 3u;\n    ${statements}\n    return vec3f(x);`);

/** Each is the code, what is underlined, words of the message, and the grey that must then be on show. */
const ROWS = [
  ["if x > 0.1 { x = fwidth(x) * picture_size().x * 0.25; }", null, null, 137],
  ["if x > 2.0 { return pixel.color; } x = 1.0 + picture_at(vec2f(fwidth(x))).g;", null, null, 255],
  ["u = u * 3u ^ u;", "^", "needs parentheses", 255],
  ["if x > 0.0 && u > 1u || u == 0u { x = 0.0; }", "||", "needs parentheses", 255],
  ["x = smoothstep(0.5, 0.5, x);", "smoothstep", "both edges", 255],
  ["x = clamp(x, 1.0, 0.0);", "clamp", "is above the high one", 255],
  ["var c = vec4f(x); c.rgb = pixel.color;", "c.rgb", "c = vec4f(pixel.color, c.a)", 255],
  ["x = 0.0; while u < 4u { x += 1.0 / 128.0; }", "while u < 4u", "past the budget of 20000 turns", 188],
  [`x = ${"x + ".repeat(2000)}x;`, undefined, "limit of 256 operators", 188],
  [`x = ${"x + ".repeat(20_000)}x;`, undefined, "limit of 256 operators", 188],
  [`if u == 0u {}${" else if u == 1u {}".repeat(200)}`, undefined, "limit of 60 else if", 188],
].map(([code, ...rest]) => [withX(code), ...rest]);
ROWS.push(
  [`\n\nenable f16; const BIG: f16 = 70000.0;\n${GREY}`, "enable", "cannot use extensions", 188],
  [`fn up(x: f32) -> f32 { var t = x; loop { t += 0.125; if t > 0.2 { return t; } } }\n${screen("return vec3f(up(0.0));")}`, null, null, 137],
);

function checkNatively(text) {
  const { stderr } = spawnSync(SCUMBLE, ["check", writeFile("mistake.wgsl", text)], { encoding: "utf8" });
  const [, line, message] = stderr.match(/mistake\.wgsl:(\d+):\d+: \w+: (.*)/) ?? [];
  return message ? `Line ${line}${message.replaceAll("`", "")}` : "";
}

onBothBackends(
  {
    async "each disagreement between compilers gets the command line's verdict, and a valid edit then works"(session) {
      for (const [text, underlined, words, grey] of ROWS) {
        await session.replaceCode(text);
        const shown = (await session.page.locator(".finding .where").allTextContents()).join("");
        assert.equal(shown, checkNatively(text));
        assert.ok(words ? shown.startsWith("Line 3") && shown.includes(words) : shown === "", shown);
        if (underlined) assert.deepEqual(await session.underlined(), { text: underlined, line: 3 });
        assert.deepEqual(await middle(session), [grey, grey, grey], text.slice(0, 120));
      }
    },

    async "a loop that only running can expose is cut short, and honest ones are not"(session) {
      await session.replaceCode(withX("var t = 0.0; x = 0.0; while t < 1.0 { t *= 2.0; x += 1.0 / 256.0; }"));
      assert.match(await session.page.locator(".finding.warning").textContent(), /Line 3this loop ran past the budget/);
      assert.deepEqual(await middle(session), [137, 137, 137]);
      await session.replaceCode(withX("x = 0.0; for (var i = 0u; i < 11u * u; i++) { for (var j = 0; j < 33; j++) { x += 1.0 / 1089.0; } }"));
      assert.deepEqual([await middle(session), await session.page.locator(".finding").count()], [[255, 255, 255], 0]);
    },

    async "a loop that reaches its budget only on the real picture says so, until it is mended"(session) {
      const counting = (most) => withX(`let n = select(2, ${most}, all(pixel.color.gb == vec2f(0.0))); for (var i = 0; i < n; i++) { x += 1e-5; }`);
      await session.replaceCode(counting(30000));
      await session.page.locator(".finding.warning", { hasText: "in parts of the picture this loop is cut off" }).waitFor();
      await session.replaceCode(counting(30));
      assert.equal(await session.page.locator(".finding").count(), 0);
    },

    async "NaN does not persist in a simulation, and the inspector marks it there and in the picture"(session) {
      const { page } = session;
      await session.replaceCode(`//! @field(heat, size = 4, replay = 3)
fn nan(x: f32) -> f32 { return bitcast<f32>(0x7fc00000u | u32(x)); }
fn simulate(c: Cell) -> vec4f { return select(c.value + 1.0, vec4f(nan(c.uv.x)), c.uv.x < 0.5); }
fn screen(p: Pixel) -> vec3f { return vec3f(select(0.5, nan(p.uv.x), p.uv.x < 0.5)); }`);
      assert.deepEqual(colorAt(await session.picture(), 0.2, 0.5), [0, 0, 0]);
      await session.button("Inspect").click();
      for (const [view, value] of [["final", "0.5"], ["heat", "3"]]) {
        await page.getByLabel("View").selectOption(view);
        const picture = await session.picture();
        assert.ok(colorAt(picture, 0.2, 0.5)[0] > 70 && colorAt(picture, 0.2, 0.5)[1] < 30);
        await page.mouse.move(...(await session.pointOn(page.locator("canvas"), [0.2, 0.5])));
        await page.locator(".pixel", { hasText: "NaN or infinity" }).waitFor();
        await page.mouse.move(...(await session.pointOn(page.locator("canvas"), [0.8, 0.5])));
        await page.locator(".pixel:not(:has(strong))").waitFor();
        assert.equal(await page.locator(".pixel output").first().textContent(), value);
      }
    },
  },
  { ...COARSE, project: floorWith(GREY) },
);
