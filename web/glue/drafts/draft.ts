// One open draft: the files as the page last handed them over, and saving them.

import { notesStarting, randomId, readNote, writeNote } from "../notes";
import { type Change, type Choice, type StoredDraft, type Version, latest, readVersion, write } from "./store";

type Parting = Omit<Change, "contents"> & { texts: [string, string][] };

export class Draft {
  /** The one on show, for when the page has stopped. */
  static current: Draft | undefined;

  id = randomId();
  title = "";
  /** Whether this tab had it open before it was reloaded. */
  wasOpenHere = false;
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
    const draft = await Draft.read((all: StoredDraft[]): ReturnType<Choice> => {
      const stored = all.find(isWanted);
      return stored && [stored, latest(stored)];
    });
    return draft && Object.assign(draft, { wasOpenHere: id !== null });
  }

  /** The latest of a scene's drafts, whichever tab saved it. */
  static latest(scene: string): Promise<Draft | undefined> {
    return Draft.read((all: StoredDraft[]): ReturnType<Choice> => {
      const stored = all.find((draft: StoredDraft): boolean => draft.scene === scene);
      return stored && [stored, latest(stored)];
    });
  }

  /** A draft as it was at the time of one of its versions. Saving it adds to its history. */
  static open(id: string, time: number): Promise<Draft | undefined> {
    return Draft.read((all: StoredDraft[]): ReturnType<Choice> => {
      const stored = all.find((draft: StoredDraft): boolean => draft.id === id);
      return (
        stored && [stored, stored.versions.find((version: Version): boolean => version.time >= time) ?? latest(stored)]
      );
    });
  }

  private static async read(choose: Choice): Promise<Draft | undefined> {
    const found = await readVersion(choose);
    if (!found) return undefined;
    const [stored, version, contents] = found;
    const draft = new Draft(stored.scene);
    [draft.id, draft.title, draft.openedAt] = [stored.id, stored.title, stored.stamp];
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

  /** Makes this the draft that a reload of this tab returns to. */
  makeCurrent(): void {
    Draft.current = this;
    writeNote("sessionStorage", "scene", this.scene);
    writeNote("sessionStorage", `draft.${this.scene}`, this.id);
  }

  /** Resolves to whether it had to become a copy. Rejects with "full" or "blocked". */
  save(): Promise<boolean> {
    this.isUnsaved = true;
    const saved = this.queue.then(async (): Promise<boolean> => {
      const id = await write(this.change()).catch((cause: unknown): never => {
        throw cause instanceof DOMException && cause.name === "QuotaExceededError" ? "full" : "blocked";
      });
      const isCopy = id !== this.id;
      this.id = id;
      if (Draft.current === this) this.makeCurrent();
      this.isUnsaved = this.queue !== settled;
      if (!this.isUnsaved) writeNote("localStorage", `parting.${this.writer}`, null);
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
    writeNote("localStorage", `parting.${this.writer}`, JSON.stringify(parting));
  }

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
