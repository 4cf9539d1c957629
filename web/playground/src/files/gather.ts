// Reads what is dropped or chosen: files, folders and zip archives.
import { unzipSync } from "fflate";
import { messageOf } from "../dom.js";
import { itemOf, type Bytes, type Item } from "./item.js";

const mostFiles = 2000;
/** As much as the package takes in one call. */
const mostBytes = 2 ** 30;

export type Source = File | FileSystemEntry;

/** Returns what a drop holds. Call it during the event, after which the browser forgets. */
export function sourcesOf({ items }: DataTransfer): Source[] {
  return Array.from(items).flatMap((item): Source | Source[] => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
  });
}

/** Returns whether a path is of what systems and tools leave in folders, such as .DS_Store. */
const isLitter = (path: string) => /(^|\/)(\.|__MACOSX(\/|$)|Thumbs\.db$)/.test(path);

export async function gather(sources: readonly Source[]): Promise<Item[]> {
  const haul = new Haul();
  for (const source of sources) {
    const before = haul.items.length;
    await (source instanceof File ? haul.addFile(source.name, source) : haul.addEntry(source));
    if (haul.items.length === before) throw new Error(`${source.name}: there are no files in it`);
  }
  return haul.items;
}

class Haul {
  readonly items: Item[] = [];
  #files = 0;
  #bytes = 0;

  async addEntry(entry: FileSystemEntry): Promise<void> {
    const path = entry.fullPath.replace(/^\//, "");
    if (isLitter(entry.name)) return;
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      return this.addFile(path, file);
    }

    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (some.length === 0) return;
      for (const child of some) await this.addEntry(child);
    }
  }

  async addFile(path: string, file: File): Promise<void> {
    this.#count(path, file.size);
    const buffer = await file.arrayBuffer().catch(() => {
      throw new Error(`${path}: the browser cannot read it. If it is a folder, drop the files in it.`);
    });
    const data = new Uint8Array(buffer);
    if (/\.zip$/i.test(path)) this.#addArchive(path, data);
    else this.items.push(itemOf(path, data));
  }

  #addArchive(path: string, archive: Bytes): void {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
      this.#count(name, originalSize);
      return !name.endsWith("/") && !isLitter(name);
    };
    try {
      for (const [name, data] of Object.entries(unzipSync(archive, { filter }))) {
        this.items.push(itemOf(name.replaceAll("\\", "/"), data.slice()));
      }
    } catch (cause) {
      throw new Error(`${path}: this archive cannot be unpacked: ${messageOf(cause)}`, { cause });
    }
  }

  #count(path: string, bytes: number): void {
    this.#files++;
    this.#bytes += bytes;
    if (this.#files > mostFiles || this.#bytes > mostBytes) {
      throw new Error(`${path}: the page takes at most ${mostFiles} files and 1 GiB at a time`);
    }
  }
}
