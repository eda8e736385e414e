/**
 * Puts Python's markup on the page. It is sanitised, then patched into the DOM so that focus and drags
 * survive.
 */

import morphdom from "morphdom";
import { relight } from "./figure/links";
import { addFigureTools } from "./figure/tools";
import { withMotion } from "./motion";
import { parsed, sanitise } from "./sanitise";
import { markScrollers } from "./scrollers";

const FIELDS = "input, textarea, select";

/** With `keepTyping`, the markup is older than what the reader has entered since, so fields are left alone. */
export function paint(element: Element, html: string, keepTyping = false): void {
  if (!/[<&]/.test(html)) {
    if (element.firstElementChild || element.textContent !== html) element.textContent = html;
    return;
  }
  const next = parsed(html);
  addFigureTools(next);
  sanitise(next, element);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const focusKey = focused?.getAttribute("data-key");
  withMotion(element, () => morph(element, next, focused, keepTyping));
  if (focused && (focused !== document.activeElement || focused.getAttribute("data-key") !== focusKey)) {
    refocus(element, focused, focusKey);
  }
  relight();
  markScrollers();
}

function morph(element: Element, next: Element, focused: Element | null, keepTyping: boolean): void {
  const keyed = hasUniqueKeys(element) && hasUniqueKeys(next);
  morphdom(element, next, {
    childrenOnly: true,
    getNodeKey: (node) => (keyed && node instanceof Element && node.getAttribute("data-key")) || undefined,
    onBeforeElUpdated(from, to) {
      if (from.matches(FIELDS)) {
        const typing = from === focused && from.matches("textarea, input:not([type=radio], [type=checkbox])");
        if (typing || keepTyping) keepValue(from as HTMLInputElement, to as HTMLInputElement);
        return true;
      }
      if (from.matches(".tp-figure__tools") && to.matches(".tp-figure__tools")) return false;
      if (from.hasAttribute("data-scrolls") && from.className === to.className) {
        to.setAttribute("data-scrolls", "");
        to.setAttribute("tabindex", "0");
      }
      if (from instanceof HTMLDetailsElement && from.open) to.setAttribute("open", "");
      return !from.isEqualNode(to) || from.querySelector(FIELDS) !== null;
    },
  });
}

function hasUniqueKeys(element: Element): boolean {
  const keys = [...element.querySelectorAll("[data-key]")].map((keyed) => keyed.getAttribute("data-key"));
  return new Set(keys).size === keys.length;
}

function keepValue(from: HTMLInputElement, to: HTMLInputElement): void {
  if (from.dataset.bind !== to.dataset.bind) return;
  if (from.type === "radio" || from.type === "checkbox") to.checked = from.checked;
  else to.value = from.value;
}

/** Focuses the element with the same `data-key` or, failing that, the output, so focus is not lost. */
function refocus(element: Element, focused: Element, key: string | null | undefined): void {
  const successor = key ? element.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  const target = successor ?? (focused.isConnected ? focused : element);
  if (target === element) element.setAttribute("tabindex", "-1");
  (target as HTMLElement).focus({ preventScroll: true });
}
