// Fetches the site's lessons, and keeps those that are dropped on the page, each as a zip under its id.

const STORE = "zips";

export async function fetchFromSite(name: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" }).catch((): never => {
    throw "the server did not answer. Check the connection";
  });
  if (!response.ok) throw `the server answered ${response.status}`;
  return response.arrayBuffer();
}

export function keptLessons(): Promise<Uint8Array[]> {
  return transact("readonly", (store: IDBObjectStore): IDBRequest<Uint8Array[]> => store.getAll());
}

/** With no zip, forgets it. */
export function keepLesson(id: string, zip?: Uint8Array): Promise<unknown> {
  return transact("readwrite", (store: IDBObjectStore): IDBRequest => (zip ? store.put(zip, id) : store.delete(id)));
}

function transact<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject): void => {
    const opening = indexedDB.open("scumble-lessons");
    opening.onupgradeneeded = (): void => void opening.result.createObjectStore(STORE);
    opening.onerror = (): void => reject(opening.error);
    opening.onsuccess = (): void => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = (): void => resolve(request.result);
      transaction.onabort = (): void => reject(transaction.error);
      opening.result.close();
    };
  });
}
