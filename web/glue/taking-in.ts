// Ways for files to reach the page. Each gives their paths, and nothing is read yet.

export type Arrival = [path: string, file: File];

/** Call it during the drop, after which the browser hides the files. It stops listing past `most`. */
export async function droppedFiles(data: DataTransfer, most: number): Promise<Arrival[]> {
  const items = Array.from(data.items).filter((item: DataTransferItem): boolean => item.kind === "file");
  const tops = items.map((item): [File | null, FileSystemEntry | null] => [item.getAsFile(), item.webkitGetAsEntry()]);
  const found: Arrival[] = [];
  const walk = async (entry: FileSystemEntry): Promise<void> => {
    if (found.length > most || entry.name.startsWith(".")) return;
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject): void =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      found.push([entry.fullPath.slice(1), file]);
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A folder is listed a hundred entries at a time.
    for (let batch; (batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader))).length > 0;) {
      for (const inner of batch) await walk(inner);
    }
  };
  for (const [file, entry] of tops) {
    if (entry?.isDirectory) await walk(entry);
    else if (file) found.push([file.name, file]);
  }
  return found;
}

/** What an input holds, which it then lets go of, so that picking the same file again is a change. */
export function takeFiles(input: HTMLInputElement): Arrival[] {
  const files = Array.from(input.files ?? []);
  input.value = "";
  return files.map((file: File): Arrival => [file.webkitRelativePath || file.name, file]);
}

/** An iPad greys out files whose extensions it does not know, so the picker is narrowed only to these. */
const WELL_KNOWN = /^(\.(png|jpe?g|webp),?)+$/;

/** Asks for one file of some kinds or, with none given, for a folder, or several files where folders cannot be picked. */
export function pickFiles(accept?: string): Promise<Arrival[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  // Before iPadOS 18.4 `webkitdirectory` exists and does nothing, so both are asked for.
  input.webkitdirectory = input.multiple = accept === undefined;
  if (accept && WELL_KNOWN.test(accept)) input.accept = accept;
  return new Promise((resolve): void => {
    input.onchange = input.oncancel = (): void => (resolve(takeFiles(input)), input.remove());
    // Safari may collect an input that is outside the document while its picker is open.
    document.body.appendChild(input).click();
  });
}
