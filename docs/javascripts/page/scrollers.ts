/** Makes a box focusable while it overflows sideways, so that the arrow keys can scroll it. Centres wide trees. */

const BOXES =
  "pre > code, .tp-scroll, .tp-ex-data, .tp-table__scroll, .md-typeset__scrollwrap, div:has(> table.dataframe)";

let pause = 0;

/** Where each tree's window was last centred. If it is elsewhere now, the reader has scrolled it. */
const centred = new WeakMap<Element, number>();

/** The stylesheet centres a tree on its root or traced leaf as it appears. This does so again after an edit. */
function centreTrees(): void {
  if (document.documentElement.hasAttribute("data-dragging")) return;
  for (const start of document.querySelectorAll<HTMLElement>(".tp-tree-start")) {
    const box = start.closest(".tp-tree-window");
    if (!box) continue;
    const left = Math.min(centred.get(box) ?? box.scrollLeft, box.scrollWidth - box.clientWidth);
    if (Math.abs(box.scrollLeft - left) > 1) continue;
    box.scrollLeft = start.offsetLeft - box.clientWidth / 2;
    centred.set(box, box.scrollLeft);
  }
}

function mark(): void {
  centreTrees();
  for (const box of document.querySelectorAll(BOXES)) {
    const scrolls = box.scrollWidth > box.clientWidth;
    if (scrolls === box.hasAttribute("data-scrolls") || box === document.activeElement) continue;
    if (scrolls && box.hasAttribute("tabindex")) continue;
    box.toggleAttribute("data-scrolls", scrolls);
    if (scrolls) box.setAttribute("tabindex", "0");
    else box.removeAttribute("tabindex");
  }
}

/** Debounced, because measuring forces a layout, which would slow down a drag. */
export function markScrollers(): void {
  clearTimeout(pause);
  pause = setTimeout(mark, 150);
}

export function watchScrollers(): void {
  addEventListener("resize", markScrollers);
  addEventListener("toggle", markScrollers, { capture: true });
}
