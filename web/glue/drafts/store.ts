// Drafts in IndexedDB. A draft is a list of versions, and a version names its files by key, so that a
// save writes only the files that changed. This layout is released: later code must go on reading it.

import { randomId, readNote, writeNote } from "../notes";

/** Saves go on replacing the latest version for this long. */
const VERSION_SPAN_MS = 30_000;
/** Losing this many bytes of code, or a whole file, starts a new version at once. */
const LARGE_CUT = 200;
const MOST_VERSIONS = 30;
const OPENING_PATIENCE_MS = 10_000;
/** Firefox puts the question to the user. Others decide by how much the site is used, so a no may become a yes. */
const BETWEEN_ASKINGS_MS = 7 * 24 * 3600_000;

export interface Version {
  began: number;
  time: number;
  summary: string;
  codeBytes: number;
  /** Pairs of a file's name and its key. */
  files: [string, string][];
}

export interface StoredDraft {
  id: string;
  title: string;
  scene: string;
  /** Changes with every save, and starts with the id of the page that saved. */
  stamp: string;
  /** The oldest first. */
  versions: Version[];
}

/** A save that is yet to be made. */
export interface Change extends Omit<StoredDraft, "versions"> {
  /** The stamp that the draft had when this page opened it, and the page's own id. */
  openedAt: string;
  writer: string;
  version: Version;
  contents: Map<string, Uint8Array>;
}

let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  const forget = (): void => (database = undefined);
  database ??= new Promise<IDBDatabase>((resolve, reject): void => {
    const request = indexedDB.open("scumble");
    request.onupgradeneeded = (): void => {
      request.result.createObjectStore("drafts", { keyPath: "id" });
      request.result.createObjectStore("files");
    };
    request.onsuccess = (): void => {
      request.result.onclose = forget;
      request.result.onversionchange = (): void => (request.result.close(), forget());
      resolve(request.result);
    };
    request.onerror = (): void => reject(request.error);
    setTimeout((): void => reject(new Error("no answer")), OPENING_PATIENCE_MS);
  });
  database.catch(forget);
  return database;
}

/** Asks the browser not to clear the drafts by itself. Plain http has no `navigator.storage`. */
export function askToPersist(): void {
  if (Date.now() - Number(readNote("localStorage", "asked-to-persist")) < BETWEEN_ASKINGS_MS) return;
  if (writeNote("localStorage", "asked-to-persist", String(Date.now())))
    navigator.storage?.persist?.().catch((): void => {});
}

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject): void => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

type Work<T> = (all: StoredDraft[], drafts: IDBObjectStore, files: IDBObjectStore) => T | Promise<T>;

/** All of it happens or none, and no other tab's can come between. */
async function transact<T>(mode: IDBTransactionMode, work: Work<T>): Promise<T> {
  const transaction = (await open()).transaction(["drafts", "files"], mode);
  const finished = new Promise<void>((resolve, reject): void => {
    transaction.oncomplete = (): void => resolve();
    transaction.onabort = (): void => reject(transaction.error);
  });
  const [drafts, files] = [transaction.objectStore("drafts"), transaction.objectStore("files")];
  const worked = answer(drafts.getAll()).then(async (all: StoredDraft[]): Promise<T> => {
    try {
      return await work(all, drafts, files);
    } catch (cause) {
      transaction.abort();
      throw cause;
    }
  });
  return (await Promise.all([worked, finished]))[0];
}

function keysIn(drafts: StoredDraft[]): Set<string> {
  const pairs = drafts.flatMap((draft: StoredDraft): [string, string][] =>
    draft.versions.flatMap(({ files }: Version) => files),
  );
  return new Set(pairs.map(([, key]: [string, string]): string => key));
}

export function latest(draft: StoredDraft): Version {
  return draft.versions[draft.versions.length - 1];
}

function newestFirst(all: StoredDraft[]): StoredDraft[] {
  return all.sort((a: StoredDraft, b: StoredDraft): number => latest(b).time - latest(a).time);
}

/** JSON for the list that the page shows. */
export async function listDrafts(): Promise<string> {
  const day = (time: number): string => new Date(time).toDateString();
  const shown = ({ time, summary }: Version): object => {
    const dateStyle = day(time) === day(Date.now()) ? undefined : "medium";
    return {
      time,
      summary,
      when: new Date(time).toLocaleString([], { dateStyle, timeStyle: dateStyle ? "short" : "medium" }),
    };
  };
  const row = ({ id, title, versions }: StoredDraft): object => ({
    id,
    title,
    versions: versions.map(shown).reverse(),
  });
  return JSON.stringify((await transact("readonly", newestFirst)).map(row));
}

/** Picks drafts and a version of each, from all of them with the most recently saved first. */
export type Choice = (all: StoredDraft[]) => [StoredDraft, Version][];
export type Found = [StoredDraft, Version, contents: Uint8Array[]];

/** In one transaction, or another tab's save could remove the files between finding and reading them. */
export function readVersions(choose: Choice): Promise<Found[]> {
  return transact("readonly", (all, _drafts, files): Promise<Found[]> => {
    const read = ([, key]: [string, string]): Promise<Uint8Array> => answer(files.get(key));
    const fill = async ([stored, version]: [StoredDraft, Version]): Promise<Found> => [
      stored,
      version,
      await Promise.all(version.files.map(read)),
    ];
    return Promise.all(choose(newestFirst(all)).map(fill));
  });
}

export function deleteDraft(id: string): Promise<void> {
  return deleteDrafts((draft: StoredDraft): boolean => draft.id === id);
}

export function deleteDrafts(isChosen: (draft: StoredDraft) => boolean): Promise<void> {
  return transact("readwrite", (all, drafts, files): void => {
    const kept = keysIn(all.filter((draft: StoredDraft): boolean => !isChosen(draft)));
    for (const key of keysIn(all)) if (!kept.has(key)) files.delete(key);
    for (const { id } of all.filter(isChosen)) drafts.delete(id);
  });
}

/** Resolves to the id that it was saved under. That is a new one if another tab has saved the draft meanwhile. */
export function write({ openedAt, writer, version, contents, ...draft }: Change): Promise<string> {
  return transact<string>("readwrite", (all, drafts, files): string => {
    const stored = all.find(({ id }: StoredDraft): boolean => id === draft.id);
    const isOurs = stored?.stamp.startsWith(writer) ?? false;
    const id = !stored || isOurs || stored.stamp === openedAt ? draft.id : randomId();
    const saved = {
      ...draft,
      id,
      versions: withVersion(stored && id === stored.id ? stored.versions : [], version, isOurs),
    };
    const [before, after] = [
      keysIn(all),
      keysIn([saved, ...all.filter((other: StoredDraft): boolean => other.id !== id)]),
    ];
    for (const key of before) if (!after.has(key)) files.delete(key);
    for (const [name, key] of version.files.filter(([, key]: [string, string]): boolean => !before.has(key))) {
      if (!contents.has(key)) throw new Error(`${name} is missing`);
      files.put(contents.get(key), key);
    }
    drafts.put(saved);
    return id;
  });
}

function withVersion(versions: Version[], version: Version, isOurs: boolean): Version[] {
  const last = versions.at(-1);
  const isGone = ([name]: [string, string]): boolean =>
    !name.endsWith(".last-good.wgsl") && !version.files.some(([kept]: [string, string]): boolean => kept === name);
  const hasLostMuch = last && (last.codeBytes - version.codeBytes >= LARGE_CUT || last.files.some(isGone));
  if (last && isOurs && version.time - last.began < VERSION_SPAN_MS && !hasLostMuch) {
    return [...versions.slice(0, -1), { ...version, began: last.began }];
  }
  return [...versions, version].slice(-MOST_VERSIONS);
}
