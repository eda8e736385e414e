/** The other pages of a lesson that has several parts. See site/lessons/parts.py. */

import { pagePath, root } from "../site";

/** `inputs` are the names of its tables and controls, and `panels` those of its cells and exercises. */
export type Part = { path: string; title: string; anchors: string[]; inputs: string[]; panels: string[] };

/** `place` is the number of parts before this one. */
type Lesson = { path: string; place: number; others: Part[] };

const parsed = new WeakMap<Element, Lesson>();

function lesson(): Lesson {
  const element = document.querySelector<HTMLElement>("[data-parts]");
  if (!element) return { path: pagePath(), place: 0, others: [] };
  if (!parsed.has(element)) parsed.set(element, JSON.parse(element.dataset.parts ?? ""));
  return parsed.get(element) as Lesson;
}

/** The address that the page's work is saved under: that of its lesson's first part. */
export const lessonPath = () => lesson().path;

export const otherParts = () => lesson().others;

/** The part after this one, or the one before it. */
export function neighbour(direction: 1 | -1): Part | undefined {
  const { place, others } = lesson();
  return others[direction > 0 ? place : place - 1];
}

export const addressOf = (part: Part) => new URL(part.path, root).href;

/** Sends the reader on if the address names a heading that is in another part. */
export function followAnchor(): void {
  const id = location.hash.slice(1);
  if (document.getElementById(id)) return;
  const part = otherParts().find(({ anchors }) => anchors.includes(id));
  if (part) location.replace(addressOf(part) + location.search + location.hash);
}
