// Serves the site when its server cannot be reached. The server is always asked first, so nobody is pinned to an old
// version, and the copy is only ever replaced whole, so it never mixes two.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetching extends Lasting {
  request: Request;
  clientId: string;
  resultingClientId: string;
  respondWith(response: Promise<Response>): void;
}

interface Scope {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  oninstall: (event: Lasting) => void;
  onactivate: (event: Lasting) => void;
  onfetch: (event: Fetching) => void;
  onmessage: (event: Lasting & MessageEvent<string[]>) => void;
}

/** Wi-Fi with nothing behind it may never answer. */
const PATIENCE_MS = 5000;
const HASHED = /-[0-9a-f]{12,}[._]/;

const scope = self as unknown as Scope;
const site = scope.registration.scope;
const cacheName = `scumble ${site}`;
/** Pages that came from the copy. Their scripts must too. */
const offlineClients = new Set<string>();

scope.oninstall = (event: Lasting): void => event.waitUntil(scope.skipWaiting());
scope.onactivate = (event: Lasting): void => event.waitUntil(scope.clients.claim());
scope.onmessage = (event: Lasting & MessageEvent<string[]>): void =>
  event.waitUntil(keep(event.data).then((): void => event.ports[0].postMessage("kept")));
scope.onfetch = (event: Fetching): void => {
  if (event.request.method === "GET" && event.request.url.startsWith(site)) event.respondWith(answer(event));
};

async function keep(addresses: string[]): Promise<void> {
  const cache = await caches.open(cacheName);
  const kept = (await cache.keys()).map(({ url }: Request): string => url);
  const changing = addresses.filter((address: string): boolean => !HASHED.test(address) || !kept.includes(address));
  // A page that was open during an update must not pair its own wasm with the next version's scripts.
  const page = await (await fetch(site, { cache: "no-cache" })).text();
  const isNamed = (address: string): boolean => !HASHED.test(address) || page.includes(address.slice(site.length));
  if (!addresses.every(isNamed)) throw new Error("the site has changed since this page loaded");
  await cache.addAll(changing.map((address: string): Request => new Request(address, { cache: "no-cache" })));
  const isStale = (address: string): boolean => HASHED.test(address) && !addresses.includes(address);
  await Promise.all(kept.filter(isStale).map((address: string): Promise<boolean> => cache.delete(address)));
}

async function answer({ request, clientId, resultingClientId }: Fetching): Promise<Response> {
  const isPage = request.mode === "navigate";
  const address = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  const copy = await caches.match(address, { cacheName, ignoreVary: true }).catch((): undefined => undefined);
  if (!copy) return fetch(request);
  if (isPage || !offlineClients.has(clientId)) {
    const timeout = new Promise<never>((_, reject): void => void setTimeout(reject, PATIENCE_MS));
    const fresh = await Promise.race(isPage ? [fetch(request), timeout] : [fetch(request)]).catch((): null => null);
    if (fresh && (fresh.status < 400 || fresh.status === 401)) return fresh;
  }
  if (isPage || offlineClients.has(clientId)) offlineClients.add(resultingClientId);
  return copy;
}

