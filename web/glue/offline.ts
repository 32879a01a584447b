// Has the service worker keep a copy of the site as this visit found it.

/** What a visit may need later, and so has not fetched yet. */
const LATER = ["./", "worker.js", "video.js", "lessons.zip"];

/** Plain http has no service workers, and some private windows refuse them. The page then just needs its server. */
export async function keepForOffline(): Promise<void> {
  try {
    const site = new URL("./", import.meta.url).href;
    await navigator.serviceWorker.register(`${site}service-worker.js`);
    await document.fonts.ready;
    const fetched = performance.getEntriesByType("resource").map(({ name }: PerformanceEntry): string => name);
    const parts = Array.from(document.querySelectorAll<HTMLLinkElement>("link[rel=scumble-part]"));
    const wanted = [...fetched, ...parts.map(({ href }: HTMLLinkElement): string => href), ...LATER.map((name: string): string => new URL(name, site).href)];
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => void (document.body.dataset.offline = "ready");
    const addresses = [...new Set(wanted.filter((address: string): boolean => address.startsWith(site)))];
    (await navigator.serviceWorker.ready).active?.postMessage(addresses, [port2]);
  } catch {
    document.body.dataset.offline = "unavailable";
  }
}
