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

const keyOf = (element: Element) => element.getAttribute("data-key");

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
    getNodeKey: (node) => (keyed && node instanceof Element && keyOf(node)) || undefined,
    onBeforeElChildrenUpdated(from, to) {
      if (keyed) matchKeys(from, to);
      return true;
    },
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

/**
 * Removes the keyed children that have gone, and adds an empty shell for each new one. Otherwise morphdom would
 * take out every child after them and put it back, which restarts its animations and its layout.
 */
function matchKeys(from: Element, to: Element): void {
  const olds = new Map<string | null, Element>();
  for (let old = from.firstElementChild; old; old = old.nextElementSibling) olds.set(keyOf(old), old);
  olds.delete(null);
  if (!olds.size) return;
  let following: Node | null = null;
  for (let child = to.lastElementChild; child; child = child.previousElementSibling) {
    const key = keyOf(child);
    if (key) following = olds.get(key) ?? from.insertBefore(child.cloneNode(), following);
    olds.delete(key);
  }
  for (const gone of olds.values()) gone.remove();
}

function hasUniqueKeys(element: Element): boolean {
  const keys = [...element.querySelectorAll("[data-key]")].map(keyOf);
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
