/** Our JupyterLab extension, in the form that a federated one has: a container with `init` and `get`. */

import { make, part } from "../dom";
import { distrustUploads } from "../patches/jupyterlite";
import { root } from "../site";
import { persist } from "../store";
import { Downloads } from "./downloads";
import { dataFiles, keepFile, keepHanded } from "./files";
import { type App, type AppUtils, library, type Shared, type Widgets } from "./jupyter";
import { provide } from "./messages";
import { takeHanded } from "./storage";

const COPIES_ONLY = "Python gets a copy of your files as it starts. Restart the kernel after an upload.";
const NOT_CARRIED = "Your edits could not be saved in the lab. They are still on the lesson’s page.";

const settings: { channel: string; kilobytes: Record<string, number> } = JSON.parse(
  part(document, "#jupyter-config-data").textContent,
).treePrimer;
let shared: Shared;

function links(): HTMLElement {
  const link = (path: string, words: string) => make("a", { href: new URL(path, root).href }, words);
  return make(
    "nav",
    { id: "tp-lab-links", "aria-label": "Tree Primer" },
    link("notebooks/", "Tree Primer"),
    link("lab/tree/", "Files"),
  );
}

async function activate(app: App): Promise<void> {
  const { contents } = app.serviceManager;
  distrustUploads(contents);
  const ui = await library<AppUtils>(shared, "@jupyterlab/apputils");
  const { Widget } = await library<Widgets>(shared, "@lumino/widgets");
  const tell = (title: string, body: string) =>
    void ui.showDialog({ title, body, buttons: [ui.Dialog.okButton()] });
  app.shell.add(new Widget({ node: links() }), "top", { rank: 0 });

  const downloads = new Downloads(ui, settings.kilobytes);
  let saving = Promise.resolve();
  provide(settings.channel, {
    wheel: (name) => downloads.wheel(name),
    mayContact: (host) => downloads.mayContact(host),
    // A kernel reaches the files through the service worker, which a plain http address cannot have.
    files: async () => {
      if (navigator.serviceWorker?.controller) return undefined;
      ui.Notification.emit(COPIES_ONLY, "warning", { autoClose: false });
      return dataFiles(contents);
    },
    keep: (file) => {
      // One at a time, since two files may need the same new folder.
      saving = saving
        .then(() => keepFile(contents, file))
        .catch((reason) => tell(`${file.path} was not saved`, String(reason)));
      return saving;
    },
    failed: async (reason) =>
      tell("Python did not start", `${reason} Check your connection and reload. Your files are kept.`),
  });

  void persist();
  // The app reads the address only when every extension is active.
  const handed = takeHanded();
  if (!handed) return;
  await keepHanded(contents, handed).then(
    (path) => history.replaceState(null, "", `?${new URLSearchParams({ path })}`),
    () => void app.restored.then(() => tell("Your edits are not here", NOT_CARRIED)),
  );
}

const plugin = { id: "tree-primer:lab", autoStart: true, activate };
const page = window as { _JUPYTERLAB?: Record<string, unknown> };
page._JUPYTERLAB ??= {};
page._JUPYTERLAB["tree-primer"] = {
  init: (libraries: Shared) => {
    shared = libraries;
  },
  get: async () => () => plugin,
};
