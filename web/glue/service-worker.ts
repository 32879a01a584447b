// Serves the site when its server cannot be reached. The server is always asked first, so nobody is pinned to an old
// version, and the copy is only ever replaced whole, so it never mixes two. An open tab goes on needing the files of
// its own version after the server has dropped them, so those are kept too, by their hashed names.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetching extends Lasting {
  request: Request;
  clientId: string;
  resultingClientId: string;
  respondWith(response: Promise<Response>): void;
}

interface Tab {
  id: string;
}

interface Message extends Lasting {
  data: string[];
  source: Tab;
  ports: MessagePort[];
}

/** The hashed files of one version of the site, and the ids of the tabs that loaded it. */
interface Version {
  files: string[];
  tabs: string[];
}

interface Scope {
  registration: { scope: string };
  clients: { claim(): Promise<void>; matchAll(options: { includeUncontrolled: true }): Promise<Tab[]> };
  skipWaiting(): Promise<void>;
  oninstall: (event: Lasting) => void;
  onactivate: (event: Lasting) => void;
  onfetch: (event: Fetching) => void;
  onmessage: (event: Message) => void;
}

/** Wi-Fi with nothing behind it may never answer. */
const PATIENCE_MS = 5000;
const HASHED = /-[0-9a-f]{12,}[._]/;
const MOST_VERSIONS = 4;

const scope = self as unknown as Scope;
const site = scope.registration.scope;
const cacheName = `scumble ${site}`;
const versionsAddress = `${site}kept-versions.json`;
/** Pages that came from the copy. Their scripts must too. */
const offlineClients = new Set<string>();
let keeping: Promise<unknown> = Promise.resolve();

scope.oninstall = (event: Lasting): void => event.waitUntil(scope.skipWaiting());
scope.onactivate = (event: Lasting): void => event.waitUntil(scope.clients.claim());
scope.onmessage = (event: Message): void => {
  // One at a time, or one tab's tidying could remove what another has just stored.
  const kept = keeping.then((): Promise<void> => keep(event.data, event.source));
  keeping = kept.catch((): void => {});
  event.waitUntil(kept.then((): void => event.ports[0].postMessage("kept")));
};
scope.onfetch = (event: Fetching): void => {
  if (event.request.method === "GET" && event.request.url.startsWith(site)) event.respondWith(answer(event));
};

async function keep(addresses: string[], tab: Tab): Promise<void> {
  const cache = await caches.open(cacheName);
  const kept = (await cache.keys()).map(({ url }: Request): string => url);
  const changing = addresses.filter((address: string): boolean => !HASHED.test(address) || !kept.includes(address));
  // A page that was open during an update must not pair its own wasm with the next version's scripts.
  const page = await (await fetch(site, { cache: "no-cache" })).text();
  const isNamed = (address: string): boolean => !HASHED.test(address) || page.includes(address.slice(site.length));
  if (!addresses.every(isNamed)) throw new Error("the site has changed since this page loaded");
  const files = addresses.filter((address: string): boolean => HASHED.test(address)).sort();
  const fetchWhole = async (address: string): Promise<[string, Response]> => {
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok || isStandIn(address, response)) throw new Error(`the server lacks ${address}`);
    return [address, new Response(await response.blob(), response)];
  };
  const fetched = await Promise.all(changing.map(fetchWhole));
  // The page goes last, so that it is never stored without its scripts.
  fetched.sort(([a], [b]): number => Number(a === site) - Number(b === site));
  for (const [address, response] of fetched) await cache.put(address, response);

  const versions = await stillNeeded((await (await cache.match(versionsAddress))?.json()) ?? [], files, tab);
  await cache.put(versionsAddress, new Response(JSON.stringify(versions)));
  const needed = versions.flatMap((version: Version): string[] => version.files);
  const isStale = (address: string): boolean => HASHED.test(address) && !needed.includes(address);
  await Promise.all(kept.filter(isStale).map((address: string): Promise<boolean> => cache.delete(address)));
}

/** The newest first. The one before it stays with no tab open, because a page that Back can return to is not listed. */
async function stillNeeded(earlier: Version[], files: string[], tab: Tab): Promise<Version[]> {
  const open = (await scope.clients.matchAll({ includeUncontrolled: true })).map(({ id }: Tab): string => id);
  for (const version of earlier) version.tabs = version.tabs.filter((id: string): boolean => open.includes(id));
  const same = earlier.find((version: Version): boolean => String(version.files) === String(files));
  const others = earlier.filter((version: Version): boolean => version !== same);
  const wanted = others.filter(({ tabs }: Version, index: number): boolean => index === 0 || tabs.length > 0);
  return [{ files, tabs: [tab.id, ...(same?.tabs ?? [])] }, ...wanted].slice(0, MOST_VERSIONS);
}

/** Some servers answer every unknown path with the page. */
function isStandIn(address: string, response: Response): boolean {
  return address !== site && (response.headers.get("content-type") ?? "").startsWith("text/html");
}

async function answer({ request, clientId, resultingClientId }: Fetching): Promise<Response> {
  const isPage = request.mode === "navigate";
  const address = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  const copy = await caches.match(address, { cacheName, ignoreVary: true }).catch((): undefined => undefined);
  if (!copy) return fetch(request);
  if (isPage || !offlineClients.has(clientId)) {
    const timeout = new Promise<never>((_, reject): void => void setTimeout(reject, PATIENCE_MS));
    const fresh = await Promise.race(isPage ? [fetch(request), timeout] : [fetch(request)]).catch((): null => null);
    if (fresh && (fresh.status === 401 || (fresh.status < 400 && !isStandIn(address, fresh)))) return fresh;
  }
  if (isPage || offlineClients.has(clientId)) offlineClients.add(resultingClientId);
  return copy;
}

