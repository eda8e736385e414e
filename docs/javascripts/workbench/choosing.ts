/** The ways of handing over a table: choose a file, drop one, paste cells or pick a dataset. */

import { around, part } from "../dom";
import { MOST_KEPT, PASTED, type Source } from "./source";

type Handlers = { chosen(source: Source): void; refused(why: string): void };

export function watchChoosing(root: HTMLElement, { chosen, refused }: Handlers, signal: AbortSignal): void {
  const picker = part<HTMLInputElement>(root, "input[type=file]");

  async function take(file: File, separate = false): Promise<void> {
    if (file.size > Number(root.dataset.mostBytes)) return refused(`${file.name} ${root.dataset.tooBig}`);
    if (file.size > MOST_KEPT) return chosen({ name: file.name, bytes: file, separate });
    const contents = await file.arrayBuffer().catch(() => undefined);
    if (contents) chosen({ name: file.name, bytes: new Uint8Array(contents), separate });
    else refused(`${file.name} could not be opened. Choose one saved file, not a folder.`);
  }

  const takeText = (text: string) => take(new File([text], PASTED), true);

  function takePicked(): void {
    const file = picker.files?.[0];
    // Reset the input, so that choosing the same file again after editing it still fires "change".
    if (file) void take(file).then(() => picker.form?.reset());
  }

  picker.addEventListener("change", takePicked);
  takePicked();
  root.addEventListener("click", (event) => {
    const { dataset, name } = around(event, "[data-dataset]")?.dataset ?? {};
    if (dataset && name) chosen({ name, dataset });
    if (around(event, "[data-action=pick]")) picker.click();
    const pasteBox = around(event, "[data-action=paste]")?.closest("details");
    if (pasteBox) void takeText(part<HTMLTextAreaElement>(pasteBox, "textarea").value);
  });

  const onPage = <K extends keyof DocumentEventMap>(type: K, heard: (event: DocumentEventMap[K]) => void) =>
    document.addEventListener(type, heard, { signal });
  onPage("paste", (event) => {
    const takesTables = ["data", "predict"].includes(root.dataset.step ?? "");
    if (!takesTables || around(event, "input:not([type=file]), textarea, [contenteditable]")) return;
    // A spreadsheet copies a picture of the cells too, so their text comes first.
    const [text, file] = [event.clipboardData?.getData("text/plain"), event.clipboardData?.files[0]];
    if (text?.includes("\n")) void takeText(text);
    else if (file) void take(file);
  });
  // A file dropped beside the target would otherwise make the browser leave the page.
  onPage("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("is-dropping");
  });
  onPage("dragleave", () => root.classList.remove("is-dropping"));
  onPage("drop", (event) => {
    root.classList.remove("is-dropping");
    const files = event.dataTransfer?.files ?? [];
    if (!files.length) return;
    event.preventDefault();
    if (files.length > 1) refused("Drop one file at a time.");
    else void take(files[0]);
  });
}
