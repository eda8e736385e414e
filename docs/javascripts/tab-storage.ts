/** Small notes that last until the tab closes. If storage is blocked, they are simply not kept. */

import { PREFIX } from "./store";

/** With no text, it removes the note. */
export function setNote(name: string, text?: string | null): void {
  try {
    if (text) sessionStorage.setItem(PREFIX + name, text);
    else sessionStorage.removeItem(PREFIX + name);
  } catch {
    // Each caller can do without its note.
  }
}

export function getNote(name: string): string | null {
  try {
    return sessionStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** Reads a note and removes it. */
export function takeNote(name: string): string | null {
  const text = getNote(name);
  setNote(name);
  return text;
}
