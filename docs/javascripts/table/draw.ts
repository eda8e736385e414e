/** Draws an editable table. Fields are rebuilt only when its shape changes, so typing is never disturbed. */

import { make, part } from "../dom";
import { markScrollers } from "../page/scrollers";
import { type Column, isUnasked } from "./grid";
import { isLink } from "./slots";
import { drawSwitcher } from "./switcher";
import type { TableView } from "./view";

export type Field = HTMLInputElement | HTMLTextAreaElement;

export const FIELDS = "input, textarea";
const NO_AUTOCOMPLETE = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
/** A column grows to fit its text, up to this many letters. */
const WIDEST = 14;

const icon = (action: string, label: string, extra: Record<string, string> = {}) =>
  make("button", { type: "button", "data-action": action, "aria-label": label, title: label, ...extra });

export function fieldAt(table: TableView, row: number, column: number): Field | null {
  return table.element.querySelector(`[data-row="${row}"] > [data-column="${column}"] :is(${FIELDS})`);
}

/** A heading wraps to show its whole name. A hidden copy of the name gives the field its size. */
function heading(table: TableView, { name }: Column, c: number): HTMLElement {
  const isFixed = table.needs.includes(name);
  const title = isFixed
    ? make("span", {}, name)
    : make(
        "span",
        { class: "tp-sheet__name" },
        make("textarea", { ...NO_AUTOCOMPLETE, rows: "1", cols: "1" }),
      );
  const isNeeded = c === table.target || (isFixed && table.grid.columns.some(({ role }) => role));
  const remove = isNeeded ? [] : [icon("delete-column", `Delete column ${name}`)];
  const attributes = { scope: "col", "data-column": `${c}`, "data-role": c === table.target ? "target" : "" };
  return make("th", attributes, make("div", {}, title, ...remove));
}

function build(table: TableView): void {
  const { grid, block, element, target } = table;
  const head = grid.columns.map((column, c) => heading(table, column, c));
  const rows = grid.rows.map((_, r) => {
    const fields = grid.columns.map((column, c) => {
      const { name, kind, role = "" } = column;
      const flips = !isUnasked(column) && (kind === "category" || (c === target && hasClasses(table)));
      const flip = flips ? [icon("flip", `Flip row ${r + 1} ${name}`, { tabindex: "-1" })] : [];
      const field = make("input", { ...NO_AUTOCOMPLETE, size: "1" });
      if (kind === "number") field.inputMode = "decimal";
      const attributes = {
        "data-column": `${c}`,
        "data-kind": kind,
        "data-role": c === target ? "target" : role,
      };
      return make("td", attributes, make("div", {}, ...flip, field));
    });
    const number = make("th", { scope: "row" }, `${r + 1}`);
    const remove = make("td", {}, icon("delete-row", `Delete row ${r + 1}`));
    return make(
      "tr",
      { "data-row": `${r}`, "data-link": `row:${block.name}:${r}` },
      number,
      ...fields,
      remove,
    );
  });
  const header = make("tr", { "data-row": "-1" }, make("th", { scope: "col" }, "#"), ...head, make("td"));
  part(element, "thead").replaceChildren(header);
  part(element, "tbody").replaceChildren(...rows);
}

function put(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

const hasClasses = ({ checked }: TableView) => checked.marks.length > 0;

export function drawTable(table: TableView): void {
  const { element, grid, checked, isChecked, block, target } = table;
  const renaming = element.querySelector("thead textarea:focus");
  const shape = JSON.stringify(
    [grid.rows.length, grid.columns, target, hasClasses(table)],
    ["name", "kind", "role"],
  );
  const size = `${grid.rows.length} ${grid.columns.length} ${table.slot}`;
  // Rebuilding would destroy a heading that is being typed in, so then only a change of size rebuilds.
  if (renaming ? element.dataset.size !== size : element.dataset.shape !== shape) rebuild(table);
  if (!renaming) element.dataset.shape = shape;
  element.dataset.size = size;

  // Once Python has read the table, "85%" shows as 85 and "yes" as Yes.
  const shown = isChecked && !checked.problems.length ? checked.grid : grid;
  const marks = new Map(checked.marks);
  const wrong = new Set(checked.problems.map(([row, column]) => `${row},${column}`));
  for (const field of element.querySelectorAll<Field>(`.tp-sheet :is(${FIELDS})`)) {
    const cell = field.closest("[data-column]") as HTMLElement;
    const [r, c] = [Number(cell.parentElement?.dataset.row), Number(cell.dataset.column)];
    const { name } = grid.columns[c];
    const source = field === document.activeElement ? grid : shown;
    const text = r < 0 ? source.columns[c].name : source.rows[r][c];
    if (field.value !== text) field.value = text;
    if (r < 0) put(field.parentElement as Element, "data-name", text);
    put(field, "aria-label", r < 0 ? `Name of column ${c + 1}` : `${name}, row ${r + 1}`);
    if (isChecked) put(field, "aria-invalid", String(wrong.has(`${r},${c}`)));
    put(field, "aria-describedby", `${block.name}-problems`);
    const mark = r >= 0 && c === target ? marks.get(shown.rows[r][c]) : undefined;
    put(cell, "class", mark === undefined ? "" : `tp-label tp-c${mark % 8}`);
  }
  element.querySelectorAll("thead [data-column]").forEach((cell, c) => {
    const longest = Math.max(...shown.rows.map((row) => row[c].length));
    // A long heading may take two or three lines.
    const letters = Math.max(Math.floor(grid.columns[c].name.length / 2.5), longest);
    // The narrowest field holds four letters, or three digits.
    const isWide = letters > 4 || (longest > 3 && grid.columns[c].kind !== "category");
    const flip = element.querySelector(`tbody [data-column="${c}"] button`) ? 24 : 0;
    put(cell, "style", isWide ? `--least:calc(${Math.min(letters, WIDEST) * 9 + 16 + flip}px)` : "");
  });
  drawFrame(table);
  markScrollers();
  if (isChecked) drawProblems(table);
}

/** New fields take the place of the old, and the focus stays where it was. */
function rebuild(table: TableView): void {
  const cell = table.element
    .querySelector(`.tp-sheet :is(${FIELDS}):focus`)
    ?.closest<HTMLElement>("[data-column]");
  build(table);
  if (cell) fieldAt(table, Number(cell.parentElement?.dataset.row), Number(cell.dataset.column))?.focus();
}

/** Everything around the fields. */
function drawFrame(table: TableView): void {
  const { element, grid, original } = table;
  const title = part(element, "[data-title]");
  // The author's title may count the rows, or say where they came from.
  const isAuthors = !grid.own && !table.checked.own && grid.rows.length === original.rows.length;
  const words = isAuthors
    ? (title.dataset.title ?? "")
    : isLink(table.slot)
      ? "Table from a link"
      : "Your table";
  if (title.textContent !== words) title.textContent = words;
  put(element, "aria-label", words);
  part(element, ".tp-badge").hidden = !table.isEdited;
  put(part(element, '[data-action="undo"]'), "aria-disabled", String(!table.canUndo));
  put(part(element, '[data-action="redo"]'), "aria-disabled", String(!table.canRedo));
  element.toggleAttribute("data-changed", table.isChanged);
  drawSwitcher(table);
  table.setup.draw();
}

function drawProblems({ element, grid, checked, block, target }: TableView): void {
  const lines = checked.problems.slice(0, 3).map(([row, column, reason]) => {
    const place = row < 0 ? `Column ${column + 1}` : `Row ${row + 1}, ${grid.columns[column]?.name}`;
    return `${place}: ${reason}`;
  });
  if (checked.problems.length > 3) lines.push(`${checked.problems.length - 3} more fields are marked.`);
  if (lines.length) lines.push("Until then, the page shows the last table that worked.");
  else if (checked.leftOut) {
    const rows = checked.leftOut === 1 ? "1 row is" : `${checked.leftOut} rows are`;
    lines.push(`${rows} left out, having nothing under “${grid.columns[target]?.name}”.`);
  }
  const box = part(element, ".tp-table__problems");
  box.id = `${block.name}-problems`;
  if (box.textContent !== lines.join("")) box.replaceChildren(...lines.map((line) => make("p", {}, line)));
}
