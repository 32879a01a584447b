// Has the service worker keep a copy of the site as this visit found it.

/** What a visit may need later, besides the parts that the page lists. */
const LATER = ["./", "lessons.zip"];
const SERVICE_WORKER = "service-worker.js";
/** A class opens the page together, and first frames come first. */
const PREFETCH_AFTER_MS = 20_000;

/** Plain http has no service workers, and some private windows refuse them. The page then needs its server to open. */
export async function keepForOffline(): Promise<void> {
  const site = new URL("./", import.meta.url).href;
  const links = document.querySelectorAll<HTMLLinkElement>("link[rel=scumble-part]");
  const parts = Array.from(links, ({ href }: HTMLLinkElement): string => href);
  try {
    await navigator.serviceWorker.register(site + SERVICE_WORKER);
    await document.fonts.ready;
    const fetched = performance.getEntriesByType("resource").map(({ name }: PerformanceEntry): string => name);
    const wanted = [...fetched, ...parts, ...LATER.map((name: string): string => new URL(name, site).href)];
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => void (document.body.dataset.offline = "ready");
    const addresses = [...new Set(wanted.filter((address: string): boolean => address.startsWith(site)))];
    (await navigator.serviceWorker.ready).active?.postMessage(addresses, [port2]);
  } catch {
    document.body.dataset.offline = "unavailable";
    setTimeout((): void => void prefetch(parts).catch((): void => {}), PREFETCH_AFTER_MS);
  }
}

/** Leaves the parts in the browser's own cache, where they outlast the server's copies if it calls them immutable. */
async function prefetch(parts: string[]): Promise<void> {
  for (const part of parts) await (await fetch(part, { priority: "low" })).arrayBuffer();
  document.body.dataset.offline = "prefetched";
}
