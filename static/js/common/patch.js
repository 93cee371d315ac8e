// An htmx swap that changes only what differs. An element that stays keeps its focus, its tick
// and its typed text, and a screen reader keeps its place.

const isSame = (a, b) => a.nodeName === b.nodeName && (a.id || "") === (b.id || "");

export function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) {
    // What the player has ticked or unfolded is theirs.
    if (!fresh.hasAttribute(name) && name !== "checked" && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    // So is a text that was refused, which only the whole page had.
    const isTyped = name === "value" && old.defaultValue && old.type === "text" && !old.readOnly;
    if (old.getAttribute(name) !== value && !isTyped) old.setAttribute(name, value);
  }
  patchChildren(old, [...fresh.childNodes]);
}

export function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const children = wanted.map((fresh) => {
    const index = spare.findIndex((old) => isSame(old, fresh));
    if (index < 0) return fresh;
    const [old] = spare.splice(index, 1);
    patch(old, fresh);
    return old;
  });
  spare.forEach((old) => old.remove());
  arrange(parent, children);
}

/** Puts `children` in order without moving the one that has the focus, which would lose it. */
export function arrange(parent, children) {
  let next = null;
  for (const child of [...children].reverse()) {
    const inPlace = child.parentNode === parent && child.nextSibling === next;
    if (!inPlace && !child.contains(document.activeElement)) parent.insertBefore(child, next);
    next = child;
  }
}

/** `swap` may take over from `patch`, to do something before or after it. */
export function definePatchSwap(swap = patch) {
  htmx.defineExtension("patch", {
    isInlineSwap: (style) => style === "patch",
    handleSwap(style, target, fragment) {
      if (style !== "patch") return false;
      swap(target, fragment.firstElementChild);
      target.dispatchEvent(new Event("patched", { bubbles: true }));
      return []; // the elements that htmx should process and settle
    },
  });
}
