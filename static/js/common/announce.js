// What a screen reader is told, and the notices that everyone sees.
import { $ } from "./dom.js";

const NOTICE_TIME = 6000;
const LINES_KEPT = 6;

/** An element's text with its cards named. */
export function spoken(node) {
  if (!node) return "";
  if (node.nodeType === Node.TEXT_NODE) return node.nodeValue;
  if (node.nodeType !== Node.ELEMENT_NODE || node.getAttribute("aria-hidden")) return "";
  const label = node.getAttribute("aria-label");
  const inside = [...node.childNodes].map(spoken).join("");
  const words = inside.trim();
  if (node.matches("[role=group]")) return `${label}: ${words || "–"} `;
  if (node.matches("label")) return spoken($("input", node));
  if (label) return node.matches("span") ? label : ` ${label}, `;
  return node.matches("button") ? `${words}. ` : inside;
}

export function announce(text) {
  const announcer = $("#announcer");
  announcer.appendChild(document.createElement("p")).textContent = text.replace(/\s+/g, " ").trim();
  while (announcer.childElementCount > LINES_KEPT) announcer.firstElementChild.remove();
}

let fading;

export function clearNotice() {
  $("#notices").replaceChildren();
}

export function fadeNotice() {
  clearTimeout(fading);
  fading = setTimeout(clearNotice, NOTICE_TIME);
}

export function notify(text, level = "") {
  clearNotice();
  Object.assign($("#notices").appendChild(document.createElement("p")), { textContent: text, className: level });
  fadeNotice();
}
