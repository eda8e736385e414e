/** The files in use. Small ones go in sessionStorage, so they survive a reload but not closing the tab. */

import { getNote, setNote } from "../tab-storage";
import { scope } from "./scope";

export type Source = {
  name: string;
  dataset?: string;
  /** The contents. A large file stays on disk, and after a reload the reader has to choose it again. */
  bytes?: Uint8Array | Blob;
  /** The id of its study, once that is known. */
  id?: string;
  /** Start a new study, rather than treat this as an edited version of an earlier file with the same name. */
  separate?: boolean;
};
/** The table of the open study, or the new rows that it predicts. */
type Slot = "file" | "rows";

export const PASTED = "Pasted table";
export const isPasted = (name: string) => name.replace(/ \d+$/, "") === PASTED;
export const MOST_KEPT = 1_500_000;

const inMemory = new Map<string, Source | undefined>();
/** The small files opened since the last reload, by study, so that the reader can move between them. */
export const opened = new Map<string, Uint8Array>();

const keyOf = (slot: Slot) => `workbench/${scope.prefix}${slot}`;

export function remember(source: Source | undefined, slot: Slot = "file"): void {
  inMemory.set(keyOf(slot), source);
  const { bytes, ...rest } = source ?? {};
  const small = bytes instanceof Uint8Array && bytes.length <= MOST_KEPT ? bytes : undefined;
  if (slot === "file" && small && source?.id) opened.set(source.id, small);
  const text = small && Array.from(small, (byte) => String.fromCharCode(byte)).join("");
  setNote(keyOf(slot)); // If there is no room for the new file, the old one must not come back instead.
  setNote(keyOf(slot), source && JSON.stringify({ ...rest, text }));
}

export function recall(slot: Slot = "file"): Source | undefined {
  if (inMemory.has(keyOf(slot))) return inMemory.get(keyOf(slot));
  try {
    const { text, ...rest } = JSON.parse(getNote(keyOf(slot)) ?? "");
    return { ...rest, bytes: text && Uint8Array.from(text as string, (letter) => letter.charCodeAt(0)) };
  } catch {
    return undefined;
  }
}
