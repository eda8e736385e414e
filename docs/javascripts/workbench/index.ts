/** The workbench page. It carries files, changes and markup between the reader and Python. */

import { around, download, part } from "../dom";
import { current } from "../page/current";
import { paint } from "../page/paint";
import { Speech } from "../page/speech";
import { setBusy } from "../page/status";
import { python, WorkerLost } from "../python";
import { load, save } from "../store";
import { watchChoosing } from "./choosing";
import { keepNotes } from "./notes";
import { Progress } from "./progress";
import { recall, remember, type Source } from "./source";

const SESSION = "treeprimer.workbench.session";

type Choices = Record<string, unknown>;
type Opened = { choices?: Choices; problem?: string };
type Working = { label: string; share: number };
type View = {
  choices: Choices;
  step: string;
  steps: string;
  panel: string;
  problem: string;
  working: Working | null;
  cellIsStale: boolean;
};
type Export = { file?: { name: string; type: string; text: string }; working?: Working; problem?: string };

const keyOf = (source: Source) => `workbench/table/${source.dataset ?? `file/${source.name}`}`;
const isObject = (value: unknown) => typeof value === "object" && value !== null;

export class Workbench {
  private readonly closing = new AbortController();
  private readonly progress: Progress;
  private readonly notes: () => Record<string, string>;
  private readonly emptySteps: string;
  private readonly recalled?: Source;
  private source?: Source;
  private choices: Choices = {};
  /** What is still to do, in this order: open a table, apply changes and show a step, save files. */
  private offered?: Source;
  private changes: [string, unknown][] = [];
  private stale = false;
  private saves: string[] = [];
  private running = false;
  private paused = false;
  private painted = "";

  constructor(private root: HTMLElement) {
    const { signal } = this.closing;
    this.progress = new Progress(root);
    this.notes = keepNotes(root, signal);
    this.emptySteps = this.part("steps").innerHTML;
    this.offered = this.recalled = recall();
    if (this.offered && !this.offered.dataset && !this.offered.bytes) {
      this.complain(`Choose ${this.offered.name} again to carry on. Your settings and notes are kept.`);
      this.offered = undefined;
    }
    watchChoosing(
      root,
      { chosen: (source) => this.offer(source), refused: (why) => this.complain(why) },
      signal,
    );
    const speech = new Speech(root);
    root.addEventListener("tp-assign", (event) => {
      event.stopPropagation();
      speech.expect(root);
      for (const change of event.detail.changes) {
        if ("to" in change && typeof change.to === "string") this.changes.push([change.to, change.value]);
      }
      if (this.paused) this.saves = [];
      this.complain("");
      this.request();
    });
    root.addEventListener("click", (event) => this.clicked(event));
    // A stopped cell takes the worker with it, and the new worker has to be given the table.
    const unwatch = python.onStatus(
      ({ state }) => state === "up" && !this.paused && !this.running && this.request(),
    );
    signal.addEventListener("abort", unwatch);
    this.request();
  }

  close(): void {
    this.closing.abort();
    setBusy(this, false);
  }

  private part(name: string): HTMLElement {
    return part(this.root, `[data-part=${name}]`);
  }

  private complain(text: string): void {
    this.part("problem").textContent = text;
    if (text) this.part("problem").scrollIntoView({ block: "nearest" });
  }

  private clicked(event: Event): void {
    const { action, save: file } = around(event, "[data-action], [data-save]")?.dataset ?? {};
    if (file && !this.saves.includes(file)) this.saves.push(file);
    if (file || action === "resume") this.request();
    else if (action === "cancel") this.cancel();
    else if (action === "close") void this.forget();
  }

  private offer(source: Source): void {
    this.offered = source;
    this.complain("");
    this.request();
  }

  private cancel(): void {
    const reading = this.offered;
    this.offered = undefined;
    this.paused = !reading || reading === this.source;
    if (this.paused) this.progress.pause();
    else this.progress.hide();
    // Reading a file is one long call, which only the end of the worker can cut short.
    if (reading && python.status.state === "up") python.restart();
  }

  private async forget(): Promise<void> {
    this.source = undefined;
    remember(undefined);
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
        else if (this.source && this.stale) await this.advance(this.source);
        else if (this.source && this.saves.length) await this.saveFile(this.source);
        else break;
      } catch (error) {
        this.stale = true;
        if (error instanceof WorkerLost && ++losses < 3) continue;
        console.error(error);
        this.complain(
          "That could not be finished, perhaps for lack of memory. Your settings and notes are kept.",
        );
        this.offered = undefined;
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
    const again = source === this.source;
    this.progress.show(`Reading ${name}`);
    const choices = again ? this.choices : (load<Choices>(keyOf(source), isObject) ?? {});
    const opened = await python.call<Opened>(
      `${SESSION}:open_table`,
      { key: keyOf(source), name, dataset, choices, resume: again || source === this.recalled },
      { bytes },
    );
    if (this.offered !== source) return;
    this.offered = undefined;
    this.stale = true;
    if (!opened.choices) {
      if (again) this.source = undefined;
      return this.complain(opened.problem ?? "");
    }
    if (!again) {
      this.changes = [];
      this.saves = [];
    }
    this.source = source;
    this.choices = opened.choices;
    remember(source);
  }

  private async advance(source: Source): Promise<void> {
    const changes = [...this.changes];
    this.stale = false;
    const slow = setTimeout(
      () => !this.paused && this.part("progress").hidden && this.progress.show("Working"),
      600,
    );
    const view = await python
      .call<View | null>(`${SESSION}:advance`, { key: keyOf(source), choices: this.choices, changes })
      .finally(() => clearTimeout(slow));
    if (source !== this.source) return;
    if (!view) {
      this.offered ??= source;
      return;
    }
    this.changes.splice(0, changes.length);
    this.choices = view.choices;
    save(keyOf(source), view.choices);
    if (this.closing.signal.aborted) return;
    if (view.problem) this.complain(view.problem);
    // While work goes on the markup stays the same, and painting it again would shut an open menu.
    if (changes.length || view.panel !== this.painted) this.showStep(view.step, view.steps, view.panel);
    if (view.cellIsStale) current.lesson?.refresh();
    if (!view.working) this.progress.hide();
    else if (!this.paused) this.progress.show(view.working.label, view.working.share);
    this.stale ||= view.working !== null;
  }

  private showStep(step: string, steps: string, panel: string): void {
    const moved = step !== this.root.dataset.step;
    this.root.dataset.step = step;
    this.painted = panel;
    if (moved) this.part("panel").replaceChildren();
    paint(this.part("steps"), steps);
    paint(this.part("panel"), panel, !moved && this.changes.length > 0);
    if (!moved) return;
    if (step === "save") this.part("notes").setAttribute("open", "");
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
    if (!document.activeElement?.matches("textarea, [contenteditable]")) {
      this.part("panel").querySelector("h2")?.focus({ preventScroll: true });
    }
  }

  private async saveFile(source: Source): Promise<void> {
    const args = { key: keyOf(source), choices: this.choices, what: this.saves[0], notes: this.notes() };
    const reply = await python.call<Export | null>(`${SESSION}:export`, args);
    if (this.paused) return;
    if (!reply) this.stale = true;
    else if (reply.working) this.progress.show(reply.working.label, reply.working.share);
    else {
      this.saves.shift();
      if (reply.file) download(reply.file.name, reply.file.type, reply.file.text);
      else this.complain(reply.problem ?? "");
    }
  }
}
