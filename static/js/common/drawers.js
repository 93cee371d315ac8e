// The side panel, the menu and the list of keys. Without scripts, :target opens them.
import { $, $$, on } from "./dom.js";

let opener;

export const openDrawer = () => $(".drawer.open");

function keepFocusIn(drawer) {
  for (const part of $$("body > :is(header, main, .drawer)")) part.toggleAttribute("inert", Boolean(drawer) && part !== drawer);
}

// Safari 15.4 has no inert, and lets the focus out.
on("focusin", "[inert]", () => openDrawer()?.focus());

export function show(drawer) {
  if (!openDrawer()) opener = document.activeElement;
  openDrawer()?.classList.remove("open");
  drawer.classList.add("open");
  keepFocusIn(drawer);
  drawer.focus();
}

export function close() {
  openDrawer()?.classList.remove("open");
  keepFocusIn(null);
  opener?.focus();
}

document.addEventListener("click", ({ target }) => openDrawer() && !target.closest(".drawer") && close(), true);

on("click", '.drawer [form="moves"]', () => setTimeout(close));

on("click", 'a[href^="#"]', (link, event) => {
  event.preventDefault();
  if (link.matches(".close")) close();
  else show($(link.hash).closest(".drawer"));
});
