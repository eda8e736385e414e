/** Keeps a link for the other parts of its lesson, so that each takes its share when the reader gets there. */

import type { Part } from "../lesson/parts";
import { pagePath } from "../site";
import { setNote, takeNote } from "../tab-storage";

export function keepLink(fragment: string, parts: Part[]): void {
  for (const { path } of parts) setNote(`link/${path}`, fragment);
}

export const takeLink = () => takeNote(`link/${pagePath()}`);
