/** Turns markup into nodes that are safe to show. */

import DOMPurify from "dompurify";

/** Nothing in this document loads or runs. */
const inert = document.implementation.createHTMLDocument();

// Set once, because reading the settings takes as long as cleaning a small output.
// <template> is forbidden because paint.ts compares nodes with `isEqualNode`, which cannot see inside one.
DOMPurify.setConfig({
  IN_PLACE: true,
  FORBID_TAGS: ["style", "form", "template"],
  // These never hold an address, and checking a long path for one is slow.
  ADD_URI_SAFE_ATTR: ["d", "transform", "x", "y", "width", "height"],
  TRUSTED_TYPES_POLICY: null,
});

/** A detached <div> that holds the markup, not yet safe to show. */
export function parsed(html: string): Element {
  const box = inert.createElement("div");
  box.innerHTML = html;
  return box;
}

/**
 * Cleans what `parsed` made. Any part that equals the part in its place in `shown` is on the page already,
 * so it is set aside meanwhile. Cleaning is the slowest step of a repaint, and most of a figure stays the same.
 */
export function sanitise(box: Element, shown?: Element): Element {
  const asides = (shown ? unchanged(box, shown) : []).map((part) => {
    const placeholder = inert.createTextNode("");
    part.replaceWith(placeholder);
    return { part, placeholder };
  });
  DOMPurify.sanitize(box);
  for (const { part, placeholder } of asides) placeholder.replaceWith(part);
  return box;
}

function unchanged(next: Element, shown: Element, found: Element[] = []): Element[] {
  let [part, twin] = [next.firstElementChild, shown.firstElementChild];
  for (; part && twin; [part, twin] = [part.nextElementSibling, twin.nextElementSibling]) {
    if (twin.isEqualNode(part)) found.push(part);
    else if (part.namespaceURI === twin.namespaceURI && part.localName === twin.localName)
      unchanged(part, twin, found);
  }
  return found;
}
