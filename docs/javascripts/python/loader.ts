/**
 * A small worker that downloads the runtime and hands it to each Python worker in turn.
 *
 * On the main thread, downloads would be held up by layout. In Python's own worker, they would be lost
 * whenever it is terminated.
 */

import { Downloads, START_FILES } from "./downloads";
import type { Delivery, DownloadState, ToLoader } from "./messages";

/** The least number of milliseconds between progress reports. Failures and completions are sent at once. */
const PROGRESS_INTERVAL = 100;
let reported = 0;

function report(isUrgent: boolean): void {
  if (!isUrgent && performance.now() - reported < PROGRESS_INTERVAL) return;
  reported = performance.now();
  self.postMessage({ fault: downloads.fault, progress: downloads.progress } satisfies DownloadState);
}

const downloads = new Downloads(report);
report(true);

/**
 * Downloads the interpreter first, with all the bandwidth, so that it can start while the libraries arrive.
 */
function begin(): void {
  const interpreter = Promise.all(["python", "worker", "stdlib"].map((name) => downloads.get(name)));
  for (const name of START_FILES) void downloads.get(name, interpreter);
  report(true);
}

self.onmessage = ({ data, ports: [port] }: MessageEvent<ToLoader>) => {
  if (data === "retry") downloads.retry();
  // This file has no checksum, so damage that keeps its size shows only when it runs.
  else if (data === "evict") downloads.evict("worker");
  else {
    begin();
    port.onmessage = async ({ data: name }: MessageEvent<string>) => {
      const content = await downloads.take(name);
      port.postMessage({ name, content } satisfies Delivery, [content]);
    };
  }
};
