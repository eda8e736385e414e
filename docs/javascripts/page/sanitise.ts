/** Turns markup into nodes that are safe to show. DOMPurify judges every part that is not on show already. */

import DOMPurify from "dompurify";

/** Nothing in this document loads or runs. */
const inert = document.implementation.createHTMLDocument();

// Set once, because reading the settings takes as long as cleaning a small output.
// `isEqualNode` cannot see inside a <template>.
DOMPurify.setConfig({
  IN_PLACE: true,
  FORBID_TAGS: ["style", "form", "template"],
  TRUSTED_TYPES_POLICY: null,
});

/** Swaps each part of `next` that equals its counterpart in `shown` for a marker. */
function setAside(next: Element, shown: Element, parts: Map<Text, Element>): void {
  let twin = shown.firstElementChild;
  for (const child of [...next.children]) {
    if (twin?.matches(".tp-figure__tools")) twin = twin.nextElementSibling;
    if (!twin) return;
    if (twin.isEqualNode(child)) {
      const marker = inert.createTextNode("");
      child.replaceWith(marker);
      parts.set(marker, child);
    } else if (twin.nodeName === child.nodeName) setAside(child, twin, parts);
    twin = twin.nextElementSibling;
  }
}

/** A box that holds the markup, which is to take the place of the contents of `shown`. */
export function sanitised(html: string, shown: Element): Element {
  const box = inert.createElement("div");
  box.innerHTML = html;
  const parts = new Map<Text, Element>();
  setAside(box, shown, parts);
  DOMPurify.sanitize(box);
  for (const [marker, part] of parts) marker.replaceWith(part);
  return box;
}
