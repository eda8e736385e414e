/** The lab's files, through JupyterLab's contents API. */

import { toBase64 } from "../base64";
import type { Contents, Entry, Notebook } from "./jupyter";
import type { File } from "./messages";
import type { Handed } from "./storage";

const list = async (contents: Contents, folder: string) =>
  (await contents.get(folder, { content: true })).content as Entry[];

/**
 * Saves a notebook with the reader's edits under a free name, and returns that name. If the same edits were
 * carried over before, it returns that file instead, with whatever they have done to it since.
 */
export async function keepHanded(contents: Contents, { name, text }: Handed): Promise<string> {
  const content: Notebook = JSON.parse(text);
  const taken = new Set((await list(contents, "")).map((entry) => entry.name));
  for (let number = 1; ; number++) {
    const path = name.replace(/\.ipynb$/, `-my-edits${number > 1 ? `-${number}` : ""}.ipynb`);
    if (!taken.has(path))
      return (await contents.save(path, { type: "notebook", format: "json", content })).path;
    const other = await contents.get(path, { content: true, format: "json" }).catch(() => undefined);
    const edits = (other?.content as Partial<Notebook> | undefined)?.metadata?.tree_primer?.edits;
    if (edits && edits === content.metadata.tree_primer?.edits) return path;
  }
}

/** Every file in a folder and those within it, but for the notebooks. */
export async function dataFiles(contents: Contents, folder = ""): Promise<File[]> {
  const read = async ({ path, type }: Entry): Promise<File[]> => {
    if (type === "directory") return dataFiles(contents, path);
    if (type === "notebook") return [];
    const { format, content } = await contents.get(path, { content: true });
    if (format === "base64") return [{ path, base64: content as string }];
    const bytes = new TextEncoder().encode(format === "text" ? (content as string) : JSON.stringify(content));
    return [{ path, base64: toBase64(bytes) }];
  };
  return (await Promise.all((await list(contents, folder)).map(read))).flat();
}

/** Saves a file as an upload would, and makes any folders that it needs. */
export async function keepFile(contents: Contents, { path, base64 }: File): Promise<void> {
  const names = path.split("/");
  for (const [depth, name] of names.slice(0, -1).entries()) {
    const folder = names.slice(0, depth + 1).join("/");
    await contents.get(folder).catch(() => contents.save(folder, { name, type: "directory" }));
  }
  await contents.save(path, { name: names.at(-1), type: "file", format: "base64", content: base64 });
}
