// After a panic the page answers nothing, so a test would spend all its patience waiting.

/** Runs `work`, and fails as soon as the page throws or logs an error, which a panic does. */
export function untilCrash({ page }, work) {
  const crash = new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("crash", () => reject(new Error("the tab crashed")));
    page.on("console", (message) => message.type() === "error" && reject(new Error(message.text().split("\n\nStack:")[0])));
  });
  return Promise.race([crash, work()]);
}
