/** In a kernel's worker. JupyterLite imports this in place of Pyodide, which it then starts. */

import type { PyodideAPI, PyodideConfig } from "pyodide";
import { interceptFetch } from "../patches/jupyterlite";
import { capMemory, withWasm } from "../patches/pyodide";
import { workOnCopies } from "./copies";
import { connect, type KernelOptions } from "./messages";

/** The lab's lock file gives this folder, which does not exist, for each package of the distribution. */
const DISTRIBUTION = new URL("distribution/", import.meta.url).href;
/** Pyodide asks for this, but would hang if it failed, so it is fetched and compiled here. */
const OWN_WASM = new URL("pyodide.asm.wasm", import.meta.url).href;

const beside = (name: string) => import(new URL(name, import.meta.url).href);

async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The server answered with error ${response.status}.`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export async function loadPyodide({
  treePrimer: { channel, maxTouchPoints },
  ...options
}: PyodideConfig & { treePrimer: KernelOptions }): Promise<PyodideAPI> {
  const ask = connect(channel);
  const fail = (reason: unknown) => void ask("failed", String(reason));
  const compiled = compile(OWN_WASM);
  interceptFetch(async (url) => {
    if (url.href === OWN_WASM) return new Response();
    if (url.href.startsWith(DISTRIBUTION)) {
      const wheel = await ask("wheel", url.href.slice(DISTRIBUTION.length).split("/")[0]);
      return wheel ? new Response(wheel) : Response.error();
    }
    const isOutside = url.protocol.startsWith("http") && url.origin !== location.origin;
    return isOutside && !(await ask("mayContact", url.host)) ? Response.error() : undefined;
  });
  capMemory();
  try {
    Object.assign(self, { handover: { maxTouchPoints } });
    await import("../patches/pyodide-ipad");
    const [stock, glue] = await Promise.all([beside("pyodide.js"), beside("pyodide.asm.js")]);
    const pyodide = await withWasm<PyodideAPI>(compiled, fail, () =>
      stock.loadPyodide({ ...options, createPyodideModule: glue.default }),
    );
    const absent = options.packages?.find((name) => !(name in pyodide.loadedPackages));
    if (absent) throw new Error(`${absent} did not download.`);
    const copies = await ask("files");
    if (copies) workOnCopies(pyodide, copies, (file) => void ask("keep", file));
    return pyodide;
  } catch (reason) {
    fail(reason);
    throw reason;
  }
}
