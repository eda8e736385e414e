/** Fixes keyboard and screen reader access to Material's header and menu. */

import { around, make } from "../dom";

const drawer = document.querySelector<HTMLInputElement>("#__drawer");
const menu = make("button", { type: "button", "aria-label": "Menu", "aria-expanded": "false" });

/** Focuses the first thing that can be seen in the menu's top panel. */
function enterMenu(): void {
  for (const label of document.querySelectorAll<HTMLElement>(".md-nav .md-nav label, label.md-nav__link")) {
    label.tabIndex = 0;
  }
  const stops = document.querySelectorAll<HTMLElement>(".md-nav--primary :is(a, label[tabindex])");
  [...stops]
    .find((stop) => stop.offsetParent && getComputedStyle(stop).visibility === "visible")
    ?.focus({ preventScroll: true });
}

function closeMenu(): void {
  if (drawer?.checked) drawer.click();
}

export function watchTheme(): void {
  const opener = document.querySelector('.md-header [for="__drawer"]');
  menu.append(...(opener?.children ?? []));
  opener?.append(menu);
  menu.addEventListener("click", () => drawer?.click());
  document.addEventListener("change", (event) => {
    if (!around(event, "#__drawer, .md-nav__toggle")) return;
    menu.setAttribute("aria-expanded", String(drawer?.checked));
    if (drawer?.checked) enterMenu();
    else if (document.activeElement?.matches("body, .md-sidebar *")) menu.focus({ preventScroll: true });
  });
  document.addEventListener("focusin", (event) => around(event, ".md-sidebar") || closeMenu());
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeMenu();
    // Material's one-key shortcuts cannot be turned off, and a stray n or p would leave the lesson.
    if (event.key.length === 1) event.stopPropagation();
  });
}

/** After instant navigation, moves the focus to the title, so that a screen reader starts from the top. */
export function focusTitle(article: HTMLElement): void {
  const title = article.querySelector("h1");
  if (!title || location.hash) return;
  title.tabIndex = -1;
  title.focus({ preventScroll: true });
}
