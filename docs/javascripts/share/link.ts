/** The fragment of a share link. It holds tables and control settings, and has no place for code. */

import { fromBase64, toBase64 } from "../base64";
import { isRecord, isShallow, parseBytes, Refusal } from "../json";
import type { Block } from "../lesson/types";
import { type Grid, isGrid, isTooBig } from "../table/grid";

/**
 * A link's contents. An unchanged table or control is left out. Version 1 used null, and had no column roles.
 */
export type Shared = { tables: Record<string, Grid | null>; controls: Record<string, unknown> };

export const MARK = "#share=";
const VERSION = 2;
const MAX_LENGTH = 100_000;
const MAX_FIELD = 40;
const DAMAGED = "This link is damaged, perhaps cut short when it was copied. Ask for it again.";

/** 32-bit FNV-1a. It catches a mistyped letter, which could otherwise change one value unnoticed. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

const isField = (text: string) => [...text.trim()].length <= MAX_FIELD;

function isSharedGrid(grid: unknown): boolean {
  return (
    isGrid(grid) &&
    !isTooBig(grid) &&
    grid.columns.every(({ name }) => isField(name)) &&
    grid.rows.every((row) => row.every(isField))
  );
}

function isShared(shared: unknown): shared is Shared {
  return (
    isRecord(shared) &&
    isRecord(shared.tables) &&
    isRecord(shared.controls) &&
    isShallow(shared, 6) &&
    Object.values(shared.tables).every((grid) => grid === null || isSharedGrid(grid))
  );
}

export function writeLink(shared: Shared): string {
  if (!isShared(shared)) throw new Refusal(`A link cannot hold a field of more than ${MAX_FIELD} letters.`);
  const bytes = new TextEncoder().encode(JSON.stringify(shared));
  const base64 = toBase64(bytes);
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `${MARK}${VERSION}.${data}.${checksum(data)}`;
  if (fragment.length > MAX_LENGTH)
    throw new Refusal("That is too much for a link. Use fewer rows or shorter words.");
  return fragment;
}

export function readLink(fragment: string): Shared {
  if (fragment.length > MAX_LENGTH) throw new Refusal("This link is too long to be one that a lesson made.");
  const [version, data = "", check = ""] = fragment.slice(MARK.length).split(".");
  if (/^\d+$/.test(version) && Number(version) > VERSION) {
    throw new Refusal(
      "This link comes from a newer version of this site. Reload the page and open it again.",
    );
  }
  // A link at the end of a sentence often picks up a bracket or a comma.
  if (!["1", `${VERSION}`].includes(version) || !check.startsWith(checksum(data))) throw new Refusal(DAMAGED);
  let shared: unknown;
  try {
    const bytes = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
    shared = parseBytes(bytes);
  } catch {
    throw new Refusal(DAMAGED);
  }
  if (!isShared(shared)) throw new Refusal(DAMAGED);
  return shared;
}

/** Each link has a slot of its own, so that a second link replaces no work done with the first. */
export const slotOf = (fragment: string) => `link-${checksum(fragment.split(".")[1])}`;

/** Whether a value has the same types as the author's default. Keys missing from either are ignored. */
function isLike(value: unknown, built: unknown): boolean {
  if (built === null || value === undefined) return true;
  // A figure's fields keep a number as it was typed.
  if (typeof built === "number" && typeof value === "string") return /^[\d\s.,%+−-]{0,40}$/.test(value);
  if (!isRecord(built)) return typeof value === typeof built && Array.isArray(value) === Array.isArray(built);
  return isRecord(value) && Object.entries(built).every(([key, inner]) => isLike(value[key], inner));
}

/** Whether this page's control can take the value. */
export function suitsControl({ settings, source }: Block, value: unknown): boolean {
  const { type, min = -Infinity, max = Infinity, options = [], value: built } = settings;
  if (type === "choice" && source) return typeof value !== "object";
  if (type === "choice") return options.includes(value);
  if (type === "state") return isLike(value, built);
  if (type === "number" && typeof value === "string") return isField(value);
  return typeof value === "number" && value >= min && value <= max;
}
