/** What every figure offers: Enlarge, Save SVG, embed code, and its Python. An exercise offers embed code. */

import { around, make } from "../../dom";
import { current } from "../current";
import { loadStage } from "../staging";

const LABELS = { embed: "Copy embed code", enlarge: "Enlarge", save: "Save SVG" };

function tools(...names: (keyof typeof LABELS)[]): HTMLElement {
  const buttons = names.map((name) =>
    make("button", { type: "button", "data-tool": name, "aria-label": LABELS[name], title: LABELS[name] }),
  );
  return make("div", { class: "tp-figure__tools" }, ...buttons);
}

export function addFigureTools(within: ParentNode): void {
  for (const figure of within.querySelectorAll("figure.tp-figure")) {
    if (figure.matches(".tp-figure *") || figure.querySelector(".tp-figure__tools")) continue;
    figure.prepend(tools("embed", "enlarge", "save"));
  }
  for (const task of within.querySelectorAll(".tp-task")) task.append(tools("embed"));
}

/** A page's set-up code is out of sight until the reader opens some code that may need it. */
function showSetUp({ target }: Event): void {
  if (!(target instanceof HTMLDetailsElement && target.open && target.matches(".tp-fold"))) return;
  const { top } = target.getBoundingClientRect();
  target.closest(".md-content__inner")?.setAttribute("data-shows-code", "");
  scrollBy(0, target.getBoundingClientRect().top - top);
}

export function watchFigures(): void {
  document.addEventListener("toggle", showSetUp, { capture: true });
  document.addEventListener("click", async (event) => {
    const tool = around(event, "[data-tool]");
    if (!tool) return;
    const { lesson } = current;
    const [figure, block] = [tool.closest("figure"), tool.closest<HTMLElement>("[data-block]")];
    if (tool.dataset.tool === "save" && figure) (await import("./save-svg")).saveSvg(figure);
    else if (tool.dataset.tool === "enlarge" && figure) (await loadStage()).enlarge(figure, lesson);
    else if (block && lesson) (await loadStage()).copyEmbedCode(block, lesson);
  });
}
