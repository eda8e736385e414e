/** In a kernel's worker, when it cannot reach the lab's files: it works on copies, and sends back what it writes. */

import type { PyodideAPI } from "pyodide";
import { fromBase64, toBase64 } from "../base64";
import type { File } from "./messages";

/** Milliseconds between checks. None happens while Python is running, so a cell's files are sent whole. */
const INTERVAL = 300;
/** Libraries keep their settings and caches under these names. */
const HIDDEN = /^(\.|__pycache__$)/;

export function workOnCopies({ FS }: PyodideAPI, files: File[], keep: (file: File) => void): void {
  const home = `${FS.cwd()}/`;
  for (const { path, base64 } of files) {
    FS.mkdirTree((home + path).replace(/\/[^/]*$/, ""));
    FS.writeFile(home + path, fromBase64(base64));
  }

  /** Each file's path, and when it was last written. */
  function* survey(folder = ""): Generator<[string, number]> {
    for (const name of FS.readdir(home + folder).filter((name: string) => !HIDDEN.test(name))) {
      const { mode, mtime } = FS.lstat(home + folder + name);
      if (FS.isDir(mode)) yield* survey(`${folder}${name}/`);
      else if (FS.isFile(mode)) yield [folder + name, mtime.getTime()];
    }
  }

  let before = new Map(survey());
  setInterval(() => {
    const now = new Map(survey());
    for (const [path, written] of now) {
      if (written !== before.get(path)) keep({ path, base64: toBase64(FS.readFile(home + path)) });
    }
    before = now;
  }, INTERVAL);
}
