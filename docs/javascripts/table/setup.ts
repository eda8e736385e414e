/** The panel above a table: how a paste or a file was read, and what each column is used for. */

import { button, make, part } from "../dom";
import { count } from "../words";
import { type Column, isUnasked, withColumnChanged, withTarget } from "./grid";
import { read, type Sheet, type Source } from "./intake";
import type { TableView } from "./view";

function toggle(label: string, key: string, isOn: boolean, action: () => void): HTMLElement {
  const element = button(label, action);
  element.setAttribute("aria-pressed", String(isOn));
  element.dataset.key = key;
  return element;
}

function group(title: string, controls: HTMLElement[]): HTMLElement | "" {
  const attributes = { class: "tp-toolbar", role: "group", "aria-label": title };
  return controls.length ? make("div", attributes, make("b", {}, title), ...controls) : "";
}

export class Setup {
  private element: HTMLElement;
  private message = make("div", { role: "status" });
  private choices = make("div");
  private passMark = make("input", { class: "tp-field", inputmode: "decimal", "aria-label": "Pass mark" });
  private passLine = make("label", { hidden: "" }, make("span"), this.passMark);
  private done = button("Done", () => this.finish());
  private showing: "nothing" | "message" | "sheet" | "columns" = "nothing";
  private sheet?: [Source, Sheet];
  /** The number of rows that an offer was made for. */
  private offeredFor?: number;
  private drawn = "";

  constructor(private table: TableView) {
    this.element = part(table.element, ".tp-table__setup");
    this.element.append(this.message, this.choices, this.passLine, this.done);
    let typing = {};
    this.passMark.addEventListener("input", () => this.setPassMark(typing));
    this.passMark.addEventListener("change", () => {
      typing = {};
    });
  }

  say(text: string, ...buttons: HTMLElement[]): void {
    this.open("message");
    this.message.append(make("p", {}, text), make("div", { class: "tp-toolbar" }, ...buttons));
  }

  /** Like `say`, but it closes if rows are added or deleted, since the button's label gives a row count. */
  offer(text: string, action: HTMLElement): void {
    this.say(text, action);
    this.offeredFor = this.table.grid.rows.length;
  }

  /** Shows what was guessed about a table that has just been read. */
  introduce(source: Source, sheet: Sheet): void {
    const labels = sheet.grid.columns.filter(({ role }) => role === "label").map(({ name }) => `“${name}”`);
    const off = sheet.grid.columns.filter(({ role }) => role === "off").map(({ name }) => `“${name}”`);
    const sentences = [
      `Read ${count(sheet.grid.rows.length, "row")}.`,
      labels.length ? `They are named by ${labels.join(" and ")}.` : "",
      off.length ? `Switched off: ${off.join(", ")}.` : "",
      ...sheet.notes,
    ];
    this.open("sheet", [source, sheet]);
    this.message.append(make("p", {}, sentences.filter(Boolean).join(" ")));
    this.element.focus({ preventScroll: true });
  }

  toggleColumns(): void {
    this.open(this.showing === "columns" ? "nothing" : "columns");
    this.choices.querySelector("button")?.focus({ preventScroll: true });
  }

  close(): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.open("nothing");
    if (hadFocus) part(this.table.element, '[data-action="open"]').focus({ preventScroll: true });
  }

  draw(): void {
    const { grid, checked, target, element } = this.table;
    if (this.offeredFor !== undefined && this.offeredFor !== grid.rows.length) this.close();
    const typed = grid.columns[target]?.passMark;
    this.passLine.hidden = typed === undefined && checked.passMark === null;
    if (!this.passLine.hidden) {
      this.passLine.toggleAttribute("data-guessed", typed === undefined);
      part(this.passLine, "span").textContent = typed === undefined ? "What is the pass mark?" : "Pass mark";
      if (this.passMark !== document.activeElement) this.passMark.value = typed ?? String(checked.passMark);
    }
    this.done.hidden = this.showing === "nothing";
    this.element.hidden = this.done.hidden && this.passLine.hidden;
    const opener = element.querySelector('[data-action="columns"]');
    opener?.setAttribute("aria-expanded", String(this.showing === "columns"));

    const state = JSON.stringify([this.showing, grid.columns.map(({ name, role }) => [name, role])]);
    if (state === this.drawn) return;
    this.drawn = state;
    this.done.textContent = this.showing === "message" ? "Close" : "Done";
    const focused = this.choices.querySelector<HTMLElement>(":focus")?.dataset.key;
    this.choices.replaceChildren(...this.groups());
    this.choices.querySelector<HTMLElement>(`[data-key="${focused}"]`)?.focus();
  }

  /** Done also accepts the pass mark that was suggested. */
  private finish(): void {
    const isGuessed =
      this.showing !== "message" && !this.passLine.hidden && this.passLine.hasAttribute("data-guessed");
    if (isGuessed) this.setPassMark();
    this.close();
  }

  private setPassMark(gesture?: object): void {
    const { grid, target } = this.table;
    this.table.edit(
      withColumnChanged(grid, target, { role: "target", passMark: this.passMark.value }),
      gesture,
    );
  }

  private open(showing: Setup["showing"], sheet?: [Source, Sheet]): void {
    [this.showing, this.sheet, this.offeredFor, this.drawn] = [showing, sheet, undefined, ""];
    this.message.replaceChildren();
    this.draw();
    if (showing !== "nothing") queueMicrotask(() => this.element.scrollIntoView({ block: "nearest" }));
  }

  private groups(): (HTMLElement | "")[] {
    const { table } = this;
    const each = (
      kind: string,
      offered: (column: Column, c: number) => boolean,
      isOn: (column: Column, c: number) => boolean,
      change: (c: number, isOn: boolean) => void,
    ) =>
      table.grid.columns.flatMap((column, c) =>
        offered(column, c)
          ? [toggle(column.name, `${kind}-${c}`, isOn(column, c), () => change(c, isOn(column, c)))]
          : [],
      );
    const giveRole = (c: number, role: Column["role"]) =>
      table.edit(withColumnChanged(withTarget(table.grid, table.target), c, { role }));
    const isFree = ({ name }: Column, c: number) => c !== table.target && !table.needs.includes(name);
    const predict = group(
      "Predict",
      each(
        "predict",
        ({ role }) => !table.needs.length && role !== "label",
        (_, c) => c === table.target,
        (c) => table.edit(withTarget(table.grid, c)),
      ),
    );
    if (this.showing === "columns") {
      const asked = each(
        "ask",
        (column, c) => isFree(column, c) && column.role !== "label",
        (column) => !isUnasked(column),
        (c, isOn) => giveRole(c, isOn ? "off" : "feature"),
      );
      const labels = each(
        "label",
        isFree,
        ({ role }) => role === "label",
        (c, isOn) => giveRole(c, isOn ? "feature" : "label"),
      );
      const hint = make("p", {}, "To rename a column, type over its heading.");
      return [predict, group("Switched on", asked), group("Names of rows", labels), hint];
    }
    if (!this.sheet) return [];
    const [source, { hasHeader, otherHeader, sheets }] = this.sheet;
    const other = () => read(table, source, otherHeader);
    const header = [
      toggle("Headings", "headings", hasHeader, () => hasHeader || other()),
      toggle("Data", "data", !hasHeader, () => hasHeader && other()),
    ];
    const otherSheets = sheets.map(({ label, options }) => button(label, () => read(table, source, options)));
    return [
      group("First row", table.needs.length ? [] : header),
      predict,
      group("Other sheets", otherSheets),
    ];
  }
}
