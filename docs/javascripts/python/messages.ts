/** The messages passed between the page, the loader and Python's worker. */

export const STALL_SECONDS = 20;

export type ToLoader = "connect" | "retry" | "evict";

/** The loader's report to the page. */
export interface DownloadState {
  fault?: string;
  progress?: { loaded: number; total: number };
}

/** The loader's answer when a worker sends it the name of a file. */
export interface Delivery {
  name: string;
  content: ArrayBuffer;
}

/** Packages from Pyodide's full distribution: its lock file, those asked for, and every wheel they need. */
export interface RealPackages {
  lock: string;
  names: string[];
  files: Record<string, Blob>;
}

export interface Failure {
  kind: string;
  message: string;
  traceback: string;
}

export interface Request {
  target: string;
  args: string;
  bytes?: Uint8Array | Blob;
}

export type ToWorker = Request | "outdated";

export type FromWorker =
  | { type: "up" }
  | { type: "notice"; text: string }
  | { type: "answer"; value?: unknown; error?: Failure }
  | { type: "dead"; message: string };
