// Gives the splash its theme and a still of the scene. The build writes this into the page, so that it waits for no other file.

import { readNote } from "./notes";

const query = new URLSearchParams(location.search);
if (query.has("present") || (!query.has("embed") && !query.has("check") && readNote("localStorage", "theme") === "light")) {
  document.documentElement.dataset.theme = "light";
}

const still = document.querySelector<HTMLImageElement>("#splash img");
// These show something else, or lay it out in another way.
if (location.hash || ["lesson", "check", "embed"].some((name: string): boolean => query.has(name))) {
  document.querySelector("#splash .layout")?.classList.add("plain");
} else if (still) {
  still.onload = (): void => void (still.hidden = false);
  const scene = query.get("scene") ?? "workbench";
  if (still.dataset.scenes?.split(" ").includes(scene)) still.src = `stills/${scene}.jpg`;
}
