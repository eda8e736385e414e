/** Starts Pyodide from files that the loader hands over, and answers the page's calls. */

import "../patches/pyodide-ipad";
import { loadPyodide, type PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import * as patches from "../patches/pyodide";
import type { FromWorker, RealPackages, Request, ToWorker } from "./messages";
import { addRealPackages } from "./real-worker";

/** Filled in by treeprimer.site.assets. */
declare const RUNTIME_LOCK: string;

/** Set by BOOTSTRAP in worker-factory.ts. */
declare const handover: {
  /** Asks the loader for a file. */
  need(name: string): Promise<ArrayBuffer>;
  wasm: Promise<WebAssembly.Module>;
  stdlib: Promise<ArrayBuffer>;
  real?: RealPackages;
  /** The course's settings, as JSON. */
  course?: string;
};
const { need, wasm, stdlib, real, course = "{}" } = handover;

const PACKS = "/packs";

type Dispatch = (target: string, args: string, data?: PyProxy) => PyProxy | Promise<PyProxy>;
type Started = { pyodide: PyodideAPI; dispatch: Dispatch; toBytes: (buffer: ArrayBuffer) => PyProxy };

const post = (message: FromWorker) => self.postMessage(message);
const die = (error: unknown) => post({ type: "dead", message: String(error) });

async function loadInterpreter(): Promise<PyodideAPI> {
  const load = () =>
    loadPyodide({
      indexURL: `${location.origin}/`,
      packageBaseUrl: `${location.origin}/`,
      lockFileContents: real?.lock ?? RUNTIME_LOCK,
      createPyodideModule,
      stdin: () => null,
    });
  const file = (url: string) => (url.endsWith(".zip") ? stdlib : undefined);
  const pyodide = await patches.withWasm(wasm, die, () => patches.withFiles(file, load));
  patches.onFatalError(pyodide, die);
  return pyodide;
}

let outdated = false;
const turn = new MessageChannel();

/**
 * Whether newer input is waiting. It yields to the event loop first, so that the page's message can arrive.
 */
function isOutdated(): Promise<boolean> {
  turn.port1.postMessage(null);
  return new Promise((resolve) => {
    turn.port2.onmessage = () => resolve(outdated);
  });
}

async function mount(pyodide: PyodideAPI, name: string, pack = need(name)): Promise<void> {
  pyodide.FS.writeFile(`${PACKS}/${name}.zip`, new Uint8Array(await pack), { canOwn: true } as object);
}

async function start(): Promise<Started> {
  patches.capMemory();
  patches.hideStackSwitching();
  const [own, numpy] = [need("treeprimer"), need("numpy")];
  const pyodide = await loadInterpreter();
  pyodide.FS.mkdir(PACKS);
  await Promise.all([mount(pyodide, "treeprimer", own), mount(pyodide, "numpy", numpy)]);
  pyodide.runPython(`__import__("sys").path.append("${PACKS}/treeprimer.zip")`);
  const worker = pyodide.pyimport("treeprimer.kernel.browser.worker");
  const services = {
    notify: (text: string) => post({ type: "notice", text }),
    set_deadline: (seconds?: number) => patches.setDeadline(pyodide, seconds),
    is_outdated: isOutdated,
  };
  worker.install(PACKS, services, course);
  if (real) await addRealPackages(pyodide, real, (name) => mount(pyodide, name));
  worker.started();
  post({ type: "up" });
  return { pyodide, dispatch: worker.dispatch, toBytes: worker.to_bytes };
}

async function answer({ target, args, bytes }: Request): Promise<void> {
  const { pyodide, dispatch, toBytes } = await started;
  const buffer = bytes && (await new Blob([bytes as BlobPart]).arrayBuffer().catch(() => null));
  if (buffer === null)
    return post({ type: "answer", error: { kind: "unreadable", message: "", traceback: "" } });
  const data = buffer && toBytes(buffer);
  buffer?.transfer?.(0); // Frees it now. The collector would not, until the call had ended.
  for (;;) {
    const reply = await dispatch(target, args, data);
    const { needs, value, error } = JSON.parse(new TextDecoder().decode(reply.toJs()));
    reply.destroy();
    if (!needs) {
      data?.destroy();
      return post({ type: "answer", value, error });
    }
    await Promise.all(needs.map((name: string) => mount(pyodide, name)));
  }
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  outdated = data === "outdated";
  if (data !== "outdated") answer(data).catch(die);
};

const started = start();
started.catch(die);
