// Puts a still of the scene in the splash. The build writes this into the page, so that it waits for no other file.

{
  const query = new URLSearchParams(location.search);
  const still = document.querySelector<HTMLImageElement>("#splash img");
  // A link, a lesson or the laptop check shows something else.
  if (still && !location.hash && !query.has("lesson") && !query.has("check")) {
    still.onload = (): void => void (still.hidden = false);
    const scene = query.get("scene") ?? "workbench";
    if (still.dataset.scenes?.split(" ").includes(scene)) still.src = `stills/${scene}.jpg`;
  }
}
