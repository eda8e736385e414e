/** Creates Python workers, and connects each to the loader (loader.ts), which holds the downloaded files. */

import { root } from "../site";
import { type DownloadState, type RealPackages, STALL_SECONDS, type ToLoader } from "./messages";

/** Filled in by treeprimer.site.assets. */
declare const ASSETS: string;
declare const LOADER_FILE: string;

/**
 * A Python worker's first script. It gets its files straight from the loader, bypassing the busy main thread.
 * The interpreter compiles in the background while worker.ts is loading.
 */
const BOOTSTRAP = `onmessage = ({ data, ports: [files] }) => {
  const awaited = new Map();
  files.onmessage = ({ data }) => awaited.get(data.name)(data.content);
  const need = (name) => {
    files.postMessage(name);
    return new Promise((resolve) => awaited.set(name, resolve));
  };
  const script = need("worker");
  self.handover = { ...data, need, wasm: need("python").then(WebAssembly.compile), stdlib: need("stdlib") };
  script
    .then((text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" }))))
    .catch((error) => postMessage({ type: "dead", message: String(error) }));
};`;

export class WorkerFactory {
  state: DownloadState = {};
  private loader?: Worker;
  private idle?: Worker;
  private bootstrapUrl?: string;
  private broken = false;
  private hasFailed = false;

  constructor(private readonly onChange: () => void) {}

  /** Creates the loader and a Python worker ahead of need. Both are idle until `startWorker`. */
  prepare(): [loader: Worker, python: Worker] {
    this.loader ??= this.startLoader();
    this.bootstrapUrl ??= URL.createObjectURL(new Blob([BOOTSTRAP], { type: "text/javascript" }));
    this.idle ??= new Worker(this.bootstrapUrl, { type: "module", name: "python" });
    return [this.loader, this.idle];
  }

  startWorker(real: RealPackages | undefined): Worker {
    const [loader, worker] = this.prepare();
    this.idle = undefined;
    const { port1, port2 } = new MessageChannel();
    loader.postMessage("connect" satisfies ToLoader, [port1]);
    const course = document.querySelector<HTMLMetaElement>('meta[name="tree-primer-course"]')?.content;
    worker.postMessage({ real, course, maxTouchPoints: navigator.maxTouchPoints }, [port2]);
    return worker;
  }

  /** Resumes failed downloads. Returns true if the loader itself had failed, so Python must be restarted. */
  retry(): boolean {
    const { broken } = this;
    this.state = {};
    this.broken = false;
    if (broken) this.loader = undefined;
    else this.loader?.postMessage("retry" satisfies ToLoader);
    return broken;
  }

  /** Call when a worker could not start, so that the next one gets newly downloaded files. */
  evict(): void {
    this.loader?.postMessage("evict" satisfies ToLoader);
  }

  private startLoader(): Worker {
    // After a failure, a new address gets past a bad copy in the browser's cache.
    const address = new URL(LOADER_FILE + (this.hasFailed ? `?${Date.now()}` : ""), new URL(ASSETS, root));
    const loader = new Worker(address, { name: "downloads" });
    const fail = (event?: Event) => {
      event?.preventDefault();
      clearTimeout(timer);
      loader.terminate();
      this.broken = true;
      this.hasFailed = true;
      this.state = {
        fault: `${LOADER_FILE} did not download. The connection was lost, or something blocked it.`,
      };
      this.onChange();
    };
    const timer = setTimeout(fail, STALL_SECONDS * 1000);
    loader.onerror = fail;
    loader.onmessage = ({ data }: MessageEvent<DownloadState>) => {
      clearTimeout(timer);
      this.state = data;
      this.onChange();
    };
    return loader;
  }
}
