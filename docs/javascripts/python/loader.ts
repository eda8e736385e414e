/**
 * A small worker that downloads the runtime and hands it to each Python worker in turn.
 * On the page's own thread the files would wait for layout, and Python's worker must be free to be ended.
 */

import { Downloads, START_FILES } from "./downloads";
import type { Delivery, DownloadState, ToLoader } from "./messages";

/** Milliseconds between reports of mere progress. */
const PACE = 100;
let reported = 0;

function report(isNews: boolean): void {
  if (!isNews && performance.now() - reported < PACE) return;
  reported = performance.now();
  self.postMessage({ fault: downloads.fault, progress: downloads.progress } satisfies DownloadState);
}

const downloads = new Downloads(report);
report(true);

/** The interpreter has the line to itself, so that it can start up while the libraries are on their way. */
function begin(): void {
  const interpreter = Promise.all(["python", "worker", "stdlib"].map((name) => downloads.get(name)));
  for (const name of START_FILES) void downloads.get(name, interpreter);
  report(true);
}

self.onmessage = ({ data, ports: [port] }: MessageEvent<ToLoader>) => {
  if (data === "retry") downloads.retry();
  // These two have no checksum, so damage that leaves their size alone shows only when they run.
  else if (data === "distrust") for (const name of ["worker", "python"]) downloads.distrust(name);
  else {
    begin();
    port.onmessage = async ({ data: name }: MessageEvent<string>) => {
      const content = await downloads.copy(name);
      port.postMessage({ name, content } satisfies Delivery, [content]);
    };
  }
};
