// One open draft: the files as the page last handed them over, and saving them.

import { notesStarting, randomId, readNote, writeNote } from "../notes";
import type { Change, Found, StoredDraft, Version } from "./store";
import { askToPersist, deleteDrafts, latest, readVersions, write } from "./store";

type Parting = Omit<Change, "contents"> & { texts: [string, string][] };

export class Draft {
  /** The one on show, for when the page has stopped. */
  static current: Draft | undefined;
  /** The last that was on show in each scene. */
  private static readonly shown = new Map<string, Draft>();

  id = randomId();
  title = "";
  /** Whether this tab had it open before it was reloaded. */
  wasOpenHere = false;
  /** The time of its version, in milliseconds, or 0 if it has never been stored. */
  savedAt = 0;
  private summary = "";
  private files = new Map<string, { key: string; bytes: Uint8Array }>();
  private openedAt = "";
  private readonly writer = randomId();
  private queue: Promise<unknown> = Promise.resolve();
  private isUnsaved = false;

  constructor(readonly scene: string) {}

  /** What this tab last had open in a scene, or else the latest there is. With no scene, in any. */
  static async resume(scene?: string): Promise<Draft | undefined> {
    await replayPartings();
    scene ??= readNote("sessionStorage", "scene") ?? undefined;
    const id = readNote("sessionStorage", `draft.${scene}`);
    const isWanted = (draft: StoredDraft): boolean =>
      id === null ? (scene ?? draft.scene) === draft.scene : draft.id === id;
    const [draft] = await readDrafts((all: StoredDraft[]): StoredDraft[] => all.filter(isWanted).slice(0, 1));
    return draft && Object.assign(draft, { wasOpenHere: id !== null });
  }

  /** A draft as it was at the time of one of its versions. Saving it adds to its history. */
  static async open(id: string, time: number): Promise<Draft | undefined> {
    const withId = (all: StoredDraft[]): StoredDraft[] => all.filter((draft: StoredDraft): boolean => draft.id === id);
    return (await readDrafts(withId, time))[0];
  }

  static from([stored, version, contents]: Found): Draft {
    const draft = new Draft(stored.scene);
    [draft.id, draft.title, draft.openedAt, draft.savedAt] = [stored.id, stored.title, stored.stamp, version.time];
    version.files.forEach(([name, key]: [string, string], index: number) =>
      draft.files.set(name, { key, bytes: contents[index] }),
    );
    return draft;
  }

  names(): string[] {
    return [...this.files.keys()];
  }

  bytesOf(name: string): Uint8Array {
    return this.files.get(name)?.bytes ?? new Uint8Array();
  }

  put(name: string, bytes: Uint8Array): void {
    this.files.set(name, { key: randomId(), bytes });
  }

  /** Follows the calls of `put`, with every name that there now is. */
  describe(names: string[], title: string, summary: string): void {
    for (const name of this.names()) if (!names.includes(name)) this.files.delete(name);
    [this.title, this.summary] = [title, summary];
  }

  /** Puts it on show. Unless it is remembered, a reload returns to the draft before it, until this one is saved. */
  makeCurrent(isRemembered: boolean): void {
    Draft.current = this;
    Draft.shown.set(this.scene, this);
    if (isRemembered) this.remember();
  }

  /** A save may end after the tab has moved on to another scene or draft. */
  private remember(): void {
    if (Draft.current === this) writeNote("sessionStorage", "scene", this.scene);
    if (Draft.shown.get(this.scene) === this) writeNote("sessionStorage", `draft.${this.scene}`, this.id);
  }

  /** Resolves to whether it had to become a copy. Rejects with "full" or "blocked". */
  save(): Promise<boolean> {
    this.isUnsaved = true;
    document.addEventListener("visibilitychange", this.partIfHidden);
    this.partIfHidden();
    const saved = this.queue.then(async (): Promise<boolean> => {
      const change = this.change();
      const id = await write(change).catch((cause: unknown): never => {
        throw cause instanceof DOMException && cause.name === "QuotaExceededError" ? "full" : "blocked";
      });
      const isCopy = id !== this.id;
      [this.id, this.savedAt] = [id, change.version.time];
      this.remember();
      this.isUnsaved = this.queue !== settled;
      if (!this.isUnsaved) {
        writeNote("localStorage", `parting.${this.writer}`, null);
        document.removeEventListener("visibilitychange", this.partIfHidden);
      }
      askToPersist();
      return isCopy;
    });
    const settled: Promise<unknown> = saved.catch((): void => {});
    this.queue = settled;
    return saved;
  }

  /** A closing page cannot wait for IndexedDB, so it leaves its text where the next one will find it. */
  part(): void {
    if (!this.isUnsaved) return;
    const texts = [...this.files].filter(([name]): boolean => /\.(wgsl|toml)$/.test(name));
    const parting = {
      ...this.change(),
      contents: undefined,
      texts: texts.map(([, { key, bytes }]) => [key, new TextDecoder().decode(bytes)]),
    };
    if (writeNote("localStorage", `parting.${this.writer}`, JSON.stringify(parting))) this.remember();
  }

  /** A phone or tablet ends a hidden tab with no further event. */
  private readonly partIfHidden = (): void => void (document.hidden && this.part());

  private change(): Change {
    const [files, time] = [[...this.files], Date.now()];
    const code = files.filter(([name]): boolean => name.endsWith(".wgsl") && !name.endsWith(".last-good.wgsl"));
    const codeBytes = code.reduce((sum: number, [, { bytes }]): number => sum + bytes.length, 0);
    const keys = files.map(([name, { key }]): [string, string] => [name, key]);
    const { id, title, scene, openedAt, writer, summary } = this;
    const contents = new Map(files.map(([, { key, bytes }]): [string, Uint8Array] => [key, bytes]));
    return {
      id,
      title,
      scene,
      openedAt,
      writer,
      contents,
      stamp: writer + randomId(),
      version: { began: time, time, summary, codeBytes, files: keys },
    };
  }
}

/** The latest version of each of a scene's drafts, whichever tab saved it, with the most recently saved first. */
export async function draftsOf(scene: string): Promise<Draft[]> {
  await replayPartings();
  return readDrafts((all: StoredDraft[]): StoredDraft[] =>
    all.filter((draft: StoredDraft): boolean => draft.scene === scene),
  );
}

/** Deletes the drafts of every scene that starts so, and the notes that would bring them back. */
export function deleteDraftsOf(prefix: string): Promise<void> {
  // The note may be damaged, so it is searched and not parsed. Quotes within its texts are escaped.
  const mark = `"scene":${JSON.stringify(prefix).slice(0, -1)}`;
  for (const key of notesStarting("parting."))
    if (readNote("localStorage", key)?.includes(mark)) writeNote("localStorage", key, null);
  for (const key of notesStarting(`draft.${prefix}`, "sessionStorage")) writeNote("sessionStorage", key, null);
  return deleteDrafts(({ scene }: StoredDraft): boolean => scene.startsWith(prefix));
}

/** Each at its first version from `time` on, or else at its latest. */
async function readDrafts(choose: (all: StoredDraft[]) => StoredDraft[], time = Infinity): Promise<Draft[]> {
  const atTime = (stored: StoredDraft): [StoredDraft, Version] => [
    stored,
    stored.versions.find((version: Version): boolean => version.time >= time) ?? latest(stored),
  ];
  return (await readVersions((all: StoredDraft[]) => choose(all).map(atTime))).map(Draft.from);
}

async function replayPartings(): Promise<void> {
  for (const key of notesStarting("parting.")) {
    const note = readNote("localStorage", key);
    if (note === null) continue;
    try {
      const { texts, ...change }: Parting = JSON.parse(note);
      const contents = new Map(
        texts.map(([file, text]): [string, Uint8Array] => [file, new TextEncoder().encode(text)]),
      );
      const id = await write({ ...change, contents });
      if (readNote("sessionStorage", `draft.${change.scene}`) === change.id)
        writeNote("sessionStorage", `draft.${change.scene}`, id);
      writeNote("localStorage", key, null);
    } catch (cause) {
      // With full storage it waits for a later visit. Otherwise it can never be written.
      if (!(cause instanceof DOMException)) writeNote("localStorage", key, null);
    }
  }
}
