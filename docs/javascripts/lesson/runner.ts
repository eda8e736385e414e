/** Keeps a page's outputs current: one request at a time, the newest input only, what is on screen first. */

import { button } from "../dom";
import { notice } from "../page/notices";
import { setBusy } from "../page/status";
import { python, WorkerLost } from "../python";
import type { Block, Output } from "./types";

/** Python stops a cell after 10 seconds. Code that ignores that is ended from outside. */
const WATCHDOG = 14_000;
/** A block that nobody waits for any more is ended after this long. An ordinary one is over sooner. */
const GRACE = 1500;
/** The pause after which the rest of the page is brought up to date. */
const SETTLE = 50;

const LEFT = "You left the page while this cell was running.";
const TOO_LONG = "This cell ran for too long, so it was stopped.";
const CRASHED = "Python crashed in this cell, perhaps from too deep a recursion or too much memory.";

type Reply = { outputs: Record<string, Output>; current: boolean } | null;

export interface Client {
  entered(): Record<string, unknown>;
  onScreen(): string[];
  /** What is entered now is about to be run. */
  asking(): void;
  show(outputs: Record<string, Output>, behind: boolean): void;
  /** The block that Python has started on, or undefined once it has finished. */
  running(name: string | undefined): void;
  /** No run is under way. Unless the page is current, another is due. */
  finished(isCurrent: boolean): void;
  /** Whether this block may be running code that the reader has since replaced, or walked away from. */
  isUnwanted(name: string): boolean;
  /** The worker was lost on this block. Returns whether a cell answers for it, so that it will not recur. */
  lost(name: string, why: string, again: boolean): boolean;
}

let visits = 0;

export class Runner {
  private key = "";
  private changed = false;
  private asking = false;
  private closed = false;
  private settle = 0;
  private hasBeenCurrent = false;
  private watchdog = 0;
  /** The block that Python is on: "" before the first, and undefined while it is not on this page's call. */
  private block: string | undefined;
  private since = 0;
  private why = "";
  private abandoned = false;
  private losses = 0;

  constructor(
    private blocks: Block[],
    private client: Client,
  ) {}

  request(): void {
    this.changed = true;
    setBusy(this, true);
    clearTimeout(this.settle);
    if (this.block !== undefined) python.outdate();
    this.watch();
    queueMicrotask(() => this.changed && this.ask(true));
  }

  /** Runs every block again, for a change that the runner cannot see. */
  refresh(): void {
    this.key = "";
    this.request();
  }

  /** Ends any run by ending the worker, and blames no cell for it. */
  abandon(): void {
    if (this.block === undefined || python.status.state !== "up") return;
    this.abandoned = true;
    python.restart();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.settle);
    setBusy(this, false);
    if (this.block !== undefined) python.outdate();
    this.watch();
  }

  private async ask(screenFirst: boolean): Promise<void> {
    if (this.asking || this.closed) return;
    this.asking = true;
    const args = () => {
      const blocks = this.key ? null : this.blocks;
      this.key ||= String(++visits);
      const first = screenFirst || this.changed ? this.client.onScreen() : null;
      this.changed = false;
      this.client.asking();
      return { key: this.key, entered: this.client.entered(), first, blocks };
    };
    let current = false;
    try {
      const reply = await python.call<Reply>("treeprimer.kernel.session:run", args, {
        onStart: () => this.started(""),
        onNotice: (name) => this.started(name),
      });
      if (reply?.current) this.losses = 0;
      if (!reply) this.refresh();
      else if (!this.closed) this.client.show(reply.outputs, this.changed);
      current = reply?.current ?? false;
    } catch (error) {
      if (!this.recover(error)) return;
    } finally {
      this.started(undefined);
      this.asking = false;
    }
    if (this.closed) return;
    if (this.changed) return this.ask(true);
    this.client.finished(current);
    if (current) setBusy(this, false);
    else if (this.hasBeenCurrent) this.settle = setTimeout(() => this.finish(), SETTLE);
    else this.finish();
    this.hasBeenCurrent ||= current;
  }

  private finish(): void {
    if (document.documentElement.hasAttribute("data-dragging")) {
      this.settle = setTimeout(() => this.finish(), SETTLE);
    } else this.ask(false);
  }

  private started(name: string | undefined): void {
    this.block = name;
    this.since = performance.now();
    this.client.running(name);
    this.watch();
  }

  private watch(): void {
    const { block } = this;
    clearTimeout(this.watchdog);
    if (block === undefined) return;
    const limit = this.client.isUnwanted(block) ? GRACE : WATCHDOG;
    this.watchdog = setTimeout(() => this.expire(), this.since + limit - performance.now());
  }

  private expire(): void {
    if (python.status.state === "up") {
      this.why = this.closed ? LEFT : TOO_LONG;
      python.restart();
    } else this.started(this.block); // It is waiting for a download, which has its own time limit.
  }

  private recover(error: unknown): boolean {
    const explained =
      this.abandoned || this.client.lost(this.block ?? "", this.why || CRASHED, this.losses > 0);
    this.why = this.key = "";
    this.abandoned = false;
    if (!(error instanceof WorkerLost)) python.restart();
    if (explained || this.closed || ++this.losses < 3) {
      this.changed = true;
      return true;
    }
    console.error(error);
    this.client.finished(false);
    document.documentElement.dataset.python = "failed";
    const reload = button("Reload", () => location.reload());
    notice("python", "Python keeps stopping, so the results may be out of date. Your work is saved.", reload);
    return false;
  }
}
