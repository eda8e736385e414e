/** The page's handle on Python: one worker, and a queue of calls to it. */

import type { Failure, FromWorker, RealPackages, ToWorker } from "./messages";
import { savesData, whyUnsupported } from "./support";
import { WorkerFactory } from "./worker-factory";

/** Filled in by treeprimer.site.assets. */
declare const START_BYTES: number;

export interface Status {
  /** The state goes back to "loading" in the middle of a call whenever an import needs another file. */
  state: "idle" | "loading" | "up" | "failed" | "unsupported" | "asking";
  loaded?: number;
  total?: number;
  message?: string;
}

export interface CallOptions {
  /** Reaches the function as its argument `data`. The call fails as "unreadable" if a file has changed. */
  bytes?: Uint8Array | Blob;
  /** Called when the call leaves the queue and starts to run. */
  onStart?: () => void;
  onNotice?: (text: string) => void;
}

class PythonError extends Error {
  readonly kind: string;
  readonly traceback: string;

  constructor({ kind, message, traceback }: Failure) {
    super(message);
    this.kind = kind;
    this.traceback = traceback;
  }
}

/** The worker was restarted, or died, while it ran this call. */
export class WorkerLost extends Error {}

/** A call's arguments. A function is evaluated when the call starts, so they are fresh after a long wait. */
type Arguments = object | (() => object);

interface Call extends CallOptions {
  target: string;
  args: () => string;
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

class Python {
  status: Status = { state: "idle" };
  /** The reader's choice of real packages, and what the present worker was started with. */
  real?: RealPackages;
  private given?: RealPackages;
  private onRealFailure?: (reason: string) => void;
  private readonly listeners = new Set<(status: Status) => void>();
  private readonly factory = new WorkerFactory(() => this.report());
  private readonly queue: Call[] = [];
  private running?: Call;
  private worker?: Worker;
  private phase: "idle" | "loading" | "up" = "idle";
  /** Why no worker may start, until `retry`. */
  private obstacle?: Status;
  private consented = false;

  /** Call "package.module:function" with keyword arguments. Calls run one at a time, in order. */
  call<T>(target: string, args: Arguments = {}, options: CallOptions = {}): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      const now = JSON.stringify(args);
      const json = () => (typeof args === "function" ? JSON.stringify(args()) : now);
      this.queue.push({ ...options, target, args: json, resolve, reject });
      this.advance();
    });
  }

  /** Make the workers that `start` will need. */
  prepare(): void {
    if (!whyUnsupported() && !savesData()) this.factory.prepare();
  }

  start(): void {
    if (this.phase !== "idle" || this.obstacle) return;
    const message = whyUnsupported();
    if (message) this.obstacle = { state: "unsupported", message };
    else if (savesData() && !this.consented) {
      const size = `${Math.ceil(START_BYTES / 1e6)} MB`;
      const message = `Your browser is set to save data. Editing needs Python, a download of up to ${size}.`;
      this.obstacle = { state: "asking", total: START_BYTES, message };
    } else this.spawn();
    this.report();
  }

  /** Tell the running call that newer input is waiting, so that it can return early. */
  outdate(): void {
    if (this.running) this.worker?.postMessage("outdated" satisfies ToWorker);
  }

  /** End whatever is running. Waiting calls, and later ones, go to a fresh worker. */
  restart(): void {
    if (this.worker) this.lose("Python was stopped.");
  }

  /** Later calls go to a fresh worker with these packages. If they cannot start, it goes on without them. */
  use(real: RealPackages | undefined, onFailure?: (reason: string) => void): void {
    this.real = real;
    this.onRealFailure = onFailure;
    if (this.phase === "loading") this.restart();
  }

  /** Try again after "failed", or agree to the download after "asking". */
  retry(): void {
    this.consented = true;
    this.obstacle = undefined;
    if (this.factory.retry()) this.restart();
    this.start();
    this.report();
  }

  /** Subscribe to changes of status. Returns a function that unsubscribes. */
  onStatus(listener: (status: Status) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private spawn(): void {
    this.phase = "loading";
    const worker = this.factory.startWorker(this.real);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => worker === this.worker && this.onMessage(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.worker) this.die(event.message ?? "Its script was refused.");
    };
    this.worker = worker;
    this.given = this.real;
  }

  private onMessage(message: FromWorker): void {
    if (message.type === "notice") this.running?.onNotice?.(message.text);
    else if (message.type === "dead") this.die(message.message);
    else {
      if (message.type === "up") this.phase = "up";
      else if (message.error) this.running?.reject(new PythonError(message.error));
      else this.running?.resolve(message.value as never);
      this.running = undefined;
      this.advance();
      this.report();
    }
  }

  private advance(): void {
    if (this.running || !this.queue.length) return;
    if (this.phase !== "up") {
      this.start();
      return;
    }
    if (this.given !== this.real) {
      this.restart();
      return;
    }
    const { target, args, bytes } = this.queue[0];
    this.running = this.queue.shift();
    const json = args();
    this.running?.onStart?.();
    this.worker?.postMessage({ target, args: json, bytes } satisfies ToWorker);
  }

  /** Handle a crash. One during start-up would recur, so drop any real packages, or else wait for `retry`. */
  private die(reason: string): void {
    if (this.phase !== "up" && this.given) {
      this.real = undefined;
      this.onRealFailure?.(reason);
    } else if (this.phase !== "up") {
      this.obstacle = { state: "failed", message: `Python could not start. ${reason}` };
      this.factory.evict();
    }
    this.lose(reason);
  }

  private lose(reason: string): void {
    this.worker?.terminate();
    this.running?.reject(new WorkerLost(reason));
    this.worker = this.running = undefined;
    this.phase = "idle";
    this.advance();
    this.report();
  }

  private report(): void {
    const { fault, progress } = this.factory.state;
    let status: Status = { state: this.phase };
    if (this.obstacle) status = this.obstacle;
    else if (fault) status = { state: "failed", message: fault };
    else if (progress) status = { state: "loading", ...progress };
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    for (const listener of this.listeners) listener(status);
  }
}

export const python = new Python();
