/** The workbench page. It carries files, changes and markup between the reader and Python. */

import { around, button, download, make, part } from "../dom";
import { Announcer } from "../page/announcer";
import { current } from "../page/current";
import { paint } from "../page/paint";
import { setBusy } from "../page/status";
import { python, WorkerLost } from "../python";
import { onChange } from "../store";
import { watchChoosing } from "./choosing";
import { StudyList } from "./list";
import { migrate } from "./migrate";
import { Notes } from "./notes";
import { Progress } from "./progress";
import { ASSIGNMENT, scope } from "./scope";
import { isPasted, opened, recall, remember, type Source } from "./source";
import { addressedStep, StepHistory } from "./step-history";
import {
  amendStudy,
  begin,
  type Choices,
  deleteNotes,
  hasChanged,
  idOf,
  lastUsed,
  latestChoices,
  loadStudy,
  namesakesOf,
  pastedName,
  saveChanges,
  saveChoice,
} from "./studies";

const SESSION = "treeprimer.workbench.session";
const UNFINISHED = "That could not be finished, perhaps for lack of memory.";
const FILE_CHANGED = "The file has been changed or moved since you chose it. Choose it again.";

type Opened = { choices?: Choices; editOf?: number | null; areNewRows?: boolean; problem?: string };
type Working = { label: string; share: number };
type View = {
  choices: Choices;
  about: string;
  step: string;
  steps: string;
  panel: string;
  problem: string;
  working: Working | null;
  cellIsStale: boolean;
};
type Export = {
  text?: string;
  start?: number;
  end?: number;
  file?: { name: string; type: string };
  working?: Working;
  problem?: string;
};
type Open = Source & { id: string };

export class Workbench {
  private readonly closing = new AbortController();
  private readonly progress: Progress;
  private readonly notes: Notes;
  private readonly list: StudyList;
  private readonly stepHistory: StepHistory;
  private readonly emptySteps: string;
  private readonly recalled?: Source;
  private source?: Open;
  private choices: Choices = {};
  /** The file of new rows to predict, and the one that Python has. */
  private rows?: Source;
  private sentRows?: Source;
  /** The last file that the reader chose as a table, which may turn out to be new rows. */
  private chosen?: Source;
  /** What is still to do, in this order: open a table, send new rows, apply changes, save files. */
  private offered?: Source;
  private changes: [string, unknown][] = [];
  private stale = false;
  private saves: string[] = [];
  /** The pieces so far of the file that is being saved. As blobs, the browser may keep them on disk. */
  private saved = { received: 0, blobs: [] as Blob[] };
  private running = false;
  private paused = false;
  private painted = "";
  private recorded = "data";
  /** The next step shown comes from Back, Forward or a reload, so it must not add a history entry. */
  private retracing = false;

  constructor(private root: HTMLElement) {
    const { signal } = this.closing;
    this.progress = new Progress(root);
    this.emptySteps = this.part("steps").innerHTML;
    migrate(
      (key) => root.querySelector<HTMLElement>(`[data-dataset="${CSS.escape(key)}"]`)?.dataset.name ?? key,
    );
    scope.prefix = this.isAssignment ? ASSIGNMENT : "";
    this.recalled = recall() ?? lastUsed();
    this.notes = new Notes(root, this.recalled?.id, signal);
    this.stepHistory = new StepHistory((step) => this.retrace(step), signal);
    this.list = new StudyList(this.part("studies"), {
      open: (id, { name, dataset }) => this.reopen({ id, name, dataset, bytes: opened.get(id) }),
      removed: (id) => id === (this.source ?? recall())?.id && this.forget(),
    });
    this.list.draw();
    if (this.recalled) this.reopen(this.recalled);
    watchChoosing(
      root,
      { chosen: (source) => this.choose(source), refused: (why) => this.complain(why) },
      signal,
    );
    const announcer = new Announcer(root);
    root.addEventListener("tp-assign", (event) => {
      event.stopPropagation();
      announcer.expect(root);
      for (const change of event.detail.changes) {
        if (!("to" in change) || typeof change.to !== "string") continue;
        // Python may be busy until after a reload, so the reader's own words do not wait for it to be saved.
        if (this.source && around(event, "[data-own-words]"))
          saveChoice(this.source, this.choices, change.to, change.value);
        else this.changes.push([change.to, change.value]);
      }
      if (this.paused) this.saves = [];
      this.complain("");
      this.request();
    });
    this.part("notes").addEventListener("input", () => this.remark());
    onChange((key) => (key ?? "workbench/").startsWith("workbench/") && this.catchUp(), signal);
    document.addEventListener("visibilitychange", () => this.catchUp(), { signal });
    root.addEventListener("click", (event) => this.clicked(event));
    // Stopping a cell restarts the worker, and the new worker has to be given the table.
    const unwatch = python.onStatus(
      ({ state }) => state === "up" && !this.paused && !this.running && this.request(),
    );
    signal.addEventListener("abort", unwatch);
    this.request();
  }

  close(): void {
    this.closing.abort();
    scope.prefix = "";
    setBusy(this, false);
  }

  private get isAssignment(): boolean {
    return "assignment" in this.root.dataset;
  }

  private part(name: string): HTMLElement {
    return part(this.root, `[data-part=${name}]`);
  }

  private remark(...content: (Node | string)[]): void {
    this.part("remark").replaceChildren(...content);
  }

  private complain(text: string): void {
    this.remark();
    this.part("problem").textContent = text;
    if (text) this.part("problem").scrollIntoView({ block: "nearest" });
  }

  private clicked(event: Event): void {
    const { action, save: file } = around(event, "[data-action], [data-save]")?.dataset ?? {};
    if (file && !this.saves.includes(file)) this.saves.push(file);
    if (file || action === "resume") this.request();
    else if (action === "cancel") this.cancel();
    else if (action === "close") this.forget();
    else if (action === "close-rows") this.predict(undefined);
    else if (action === "study" && this.rows) this.offer({ ...this.rows, id: undefined });
  }

  private choose(source: Source): void {
    if (this.root.dataset.step === "predict" && this.source) this.predict(source);
    else {
      this.chosen = source;
      this.offer(source);
    }
  }

  private predict(rows: Source | undefined): void {
    this.rows = rows && { ...rows, id: this.source?.id };
    remember(this.rows, "rows");
    this.changes.push(["step", "predict"], ["newpage", null]);
    this.complain("");
    this.request();
  }

  private offer(source: Source): void {
    this.offered = source;
    // What is typed while a table is read belongs to that table.
    this.notes.show(source.id, source.name);
    this.complain("");
    this.request();
  }

  /** Returns to a study. Without its file, only its notes can be shown. */
  private reopen(source: Source): void {
    if (source.id && source.id === this.source?.id) {
      this.changes.push(["step", "check"]);
      this.request();
    } else if (source.dataset || source.bytes) this.offer(source);
    else {
      if (this.source) void this.putAway();
      remember(source);
      this.notes.show(source.id, source.name);
      const pasted = isPasted(source.name);
      if (pasted) part(this.part("start"), "details:has(textarea)").setAttribute("open", "");
      const how = pasted ? "Paste the same cells" : `Choose ${source.name}`;
      this.complain(`${how} again to carry on. Your settings and notes are kept.`);
    }
  }

  /** Gives up on the table that was offered. */
  private withdraw(): void {
    if (this.offered && this.offered === this.recalled && !this.offered.id) remember(undefined);
    this.offered = undefined;
    const { id, name } = this.source ?? recall() ?? {};
    this.notes.show(id, name);
  }

  private retrace(step: string): void {
    if (!this.source) return;
    this.retracing = true;
    this.changes.push(["step", step]);
    this.complain("");
    this.request();
  }

  /**
   * Loads what another tab has saved. A hidden tab waits, since showing a test score counts as a look at the
   * test rows.
   */
  private catchUp(): void {
    if (document.hidden) return;
    if (this.root.dataset.step === "data") this.list.draw();
    if (!this.source || this.paused) return;
    if (hasChanged(this.source.id, this.choices)) this.request();
  }

  private cancel(): void {
    const reading = this.offered;
    this.withdraw();
    this.paused = !reading || reading === this.source;
    if (this.paused) this.progress.pause();
    else this.progress.hide();
    // Reading a file is one long call, which can be cancelled only by restarting the worker.
    if (reading && python.status.state === "up") python.restart();
  }

  private forget(): void {
    const id = (this.source ?? recall())?.id;
    if (id) {
      amendStudy(id, { closed: true });
      opened.delete(id);
    }
    remember(undefined);
    remember(undefined, "rows");
    this.notes.show();
    this.complain("");
    if (this.source) void this.putAway();
  }

  private async putAway(): Promise<void> {
    this.source = this.rows = this.chosen = undefined;
    this.showStep("data", this.emptySteps, "");
    await python.call(`${SESSION}:close`);
    current.lesson?.refresh();
  }

  private request(): void {
    this.paused = false;
    this.stale = true;
    if (!this.running && (this.offered || this.source)) void this.work();
  }

  /** One call at a time, until nothing is left to do. */
  private async work(): Promise<void> {
    this.running = true;
    setBusy(this, true);
    let losses = 0;
    while (!this.closing.signal.aborted && !this.paused) {
      try {
        if (this.offered) await this.open(this.offered);
        else if (this.source && this.rows !== this.sentRows) await this.sendRows(this.rows);
        else if (this.source && this.stale) await this.advance(this.source);
        else if (this.source && this.saves.length) await this.saveFile(this.source);
        else break;
      } catch (error) {
        this.stale = true;
        if (error instanceof WorkerLost && ++losses < 3) continue;
        const isUnreadable = (error as { kind?: string }).kind === "unreadable";
        if (!isUnreadable) console.error(error);
        else if (this.offered === this.source) void this.putAway();
        this.complain(`${isUnreadable ? FILE_CHANGED : UNFINISHED} Your settings and notes are kept.`);
        this.withdraw();
        this.rows = undefined;
        this.changes = [];
        this.saves = [];
        this.cancel();
      }
    }
    if (!this.paused) this.progress.hide();
    this.running = false;
    setBusy(this, false);
  }

  private async open(source: Source): Promise<void> {
    const { name, dataset, bytes } = source;
    const again = source === this.source ? this.source : undefined;
    const resumed = source === this.recalled && source.id !== undefined;
    this.progress.show(`Reading ${name}`);
    const namesakes = namesakesOf(source);
    const earlier = again
      ? [latestChoices(again.id, this.choices)]
      : namesakes.map(([, study]) => study.choices);
    const editable = namesakes.flatMap(([, study], at) => (study.removed ? [] : [at]));
    const args = {
      name,
      dataset,
      assignment: this.isAssignment,
      earlier,
      inherit: again || source.separate ? [] : editable,
      resume: again !== undefined || resumed,
      may_be_new_rows: source === this.chosen && this.source !== undefined,
    };
    const reply = await python.call<Opened>(`${SESSION}:open_table`, args, { bytes });
    if (reply.choices) this.sentRows = undefined;
    // Some browsers read a file's new contents, where others refuse.
    if (again && reply.choices && reply.choices.checksum !== this.choices.checksum)
      throw Object.assign(new Error(), { kind: "unreadable" });
    if (this.offered !== source || this.closing.signal.aborted) return;
    this.stale = true;
    if (!reply.choices) {
      if (again) this.source = undefined;
      this.withdraw();
      return reply.areNewRows ? this.predict(source) : this.complain(reply.problem ?? "");
    }
    this.offered = undefined;
    this.choices = reply.choices;
    if (again) return saveChanges(again.id, again, earlier[0], reply.choices);

    const named = isPasted(name) ? { ...source, name: pastedName(reply.choices) } : source;
    const id = idOf(named, reply.choices);
    const editOf = namesakes[reply.editOf ?? -1]?.[0];
    if (resumed) saveChanges(id, named, loadStudy(id)?.choices ?? {}, reply.choices);
    else begin(id, named, reply.choices, editOf);
    const step = resumed ? addressedStep() : undefined;
    this.changes = step ? [["step", step]] : [];
    this.saves = [];
    this.retracing = resumed;
    this.source = { ...named, id };
    remember(this.source);
    const rows = recall("rows");
    this.rows = rows?.id === id && rows.bytes ? rows : undefined;
    remember(this.rows, "rows");
    this.notes.show(id, named.name);
    if (editOf && loadStudy(editOf)) this.tellOfEdit(this.source);
  }

  private async sendRows(rows: Source | undefined): Promise<void> {
    await python.call(`${SESSION}:open_new_rows`, { name: rows?.name }, { bytes: rows?.bytes });
    this.sentRows = rows;
  }

  private tellOfEdit({ id, name }: Open): void {
    const afresh = button("It is another table: start afresh", () => {
      deleteNotes(id);
      const { checksum, assignment } = this.choices;
      amendStudy(id, { choices: { checksum, assignment }, editOf: undefined });
      this.notes.show(id, name);
      this.remark();
      this.request();
    });
    const words = `${name} has changed. It starts with the notes and settings of its earlier version, but not the corrections to its rows and values.`;
    this.remark(make("span", {}, words), afresh);
  }

  private async advance(source: Open): Promise<void> {
    const choices = latestChoices(source.id, this.choices);
    const changes = [...this.changes];
    this.stale = false;
    const slow = setTimeout(
      () => !this.paused && this.part("progress").hidden && this.progress.show("Working"),
      600,
    );
    const view = await python
      .call<View | null>(`${SESSION}:advance`, { name: source.name, choices, changes })
      .finally(() => clearTimeout(slow));
    if (source !== this.source) return;
    if (!view) {
      this.offered ??= source;
      return;
    }
    this.changes.splice(0, changes.length);
    this.choices = view.choices;
    saveChanges(source.id, source, choices, view.choices, view.about);
    if (this.closing.signal.aborted) return;
    if (view.problem) this.complain(view.problem);
    this.record(view.step);
    // While work goes on the markup stays the same, and painting it again would shut an open menu.
    if (changes.length || view.panel !== this.painted) this.showStep(view.step, view.steps, view.panel);
    if (view.cellIsStale) current.lesson?.refresh();
    if (!view.working) this.progress.hide();
    else if (!this.paused) this.progress.show(view.working.label, view.working.share);
    this.stale ||= view.working !== null || hasChanged(source.id, this.choices);
  }

  /** Adds the step to the browser's history, once no other move is waiting. */
  private record(step: string): void {
    if (this.changes.some(([name]) => name === "step")) return;
    if (step !== this.recorded && !this.retracing) this.stepHistory.push(this.recorded, step);
    else if (this.retracing) this.stepHistory.replace(step);
    this.recorded = step;
    this.retracing = false;
  }

  private showStep(step: string, steps: string, panel: string): void {
    const moved = step !== this.root.dataset.step;
    const isBehindReader = !moved && this.stale;
    this.root.dataset.step = step;
    this.painted = isBehindReader ? "" : panel;
    if (moved) this.part("panel").replaceChildren();
    paint(this.part("steps"), steps);
    paint(this.part("panel"), panel, isBehindReader);
    if (step === "data") this.list.draw();
    if (!moved) return;
    if (step === "save") this.part("notes").setAttribute("open", "");
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
    if (!document.activeElement?.matches("textarea, [contenteditable]")) {
      this.part("panel").querySelector("h2")?.focus({ preventScroll: true });
    }
  }

  private async saveFile(source: Open): Promise<void> {
    const args = { name: source.name, choices: this.choices, what: this.saves[0], notes: this.notes.read() };
    const { received, blobs } = this.saved;
    const reply = await python.call<Export | null>(`${SESSION}:export`, { ...args, received });
    if (reply?.text !== undefined) {
      this.saved = {
        received: reply.end ?? 0,
        blobs: [...(reply.start ? blobs : []), new Blob([reply.text])],
      };
    }
    if (this.paused) return;
    if (!reply) this.stale = true;
    else if (reply.working) this.progress.show(reply.working.label, reply.working.share);
    else {
      this.saves.shift();
      if (reply.file) download(reply.file.name, reply.file.type, new Blob(this.saved.blobs));
      else this.complain(reply.problem ?? "");
      this.saved = { received: 0, blobs: [] };
    }
  }
}
