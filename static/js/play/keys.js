// Playing by keyboard. templates/play/keys.html lists the keys.
import { $, $$, hasPreference } from "../common/dom.js";
import * as drawers from "../common/drawers.js";
import * as hand from "./hand.js";
import { announce, spoken } from "../common/announce.js";

const ROWS = ["#seats button", "#melds button", "#middle button", "#hand input", "#buttons button"];

const press = (...selectors) => () => selectors.map((selector) => $(selector)).find(Boolean)?.click();
const read = (...selectors) => () => announce(selectors.map((selector) => spoken($(selector))).join(" "));

function digDeeper() {
  const takeable = $("#pile")?.dataset.takeable.split(" ").filter(Boolean) ?? [];
  const next = takeable[(takeable.indexOf($("#pile .taken")?.value) + 1) % takeable.length];
  press(`#pile [value="${next}"]`, "#pile :last-child")();
}

const LETTERS = {
  d: press("#stock"),
  t: digDeeper,
  l: press("#lay"),
  a: press("#add"),
  x: press("#discard", '#do[value^="discard"]'),
  r: press("#rummy"),
  u: press("#undo"),
  o: press("#sort"),
  h: read("#hand"),
  p: read("#stock", "#pile"),
  m: read("#melds"),
  s: read("#own button", "#seats"),
};

function step(rowsDown, placesRight) {
  const rows = ROWS.map((selector) => $$(selector)).filter((row) => row.length);
  const row = rows.find((items) => items.includes(document.activeElement));
  if (!row) return $("#hand input")?.focus();
  const next = rows[rows.indexOf(row) + rowsDown] ?? row;
  if (next !== row) return (next.find((item) => item.matches(".lit, .main, :checked")) ?? next[0]).focus();
  row[(row.indexOf(document.activeElement) + placesRight + row.length) % row.length].focus();
}

function sideways(places, { shiftKey, target }) {
  const card = target.closest("#hand > label");
  if (shiftKey && card) hand.move(card, hand.cards().indexOf(card) + places);
  else step(0, places);
}

function cancel() {
  if ($("#cancel")) return $("#cancel").click();
  hand.select([]);
  $("#hand")?.dispatchEvent(new Event("change", { bubbles: true }));
}

function actionFor(event) {
  const { key, target } = event;
  if (drawers.openDrawer() && key === "Escape") return drawers.close;
  if (target.matches("input:not([type=checkbox]), select, textarea")) {
    // Enter would press the form's first button, whichever that is.
    return key === "Enter" && (target.form?.id === "moves" || target.closest("#people")) ? () => {} : undefined;
  }
  if (drawers.openDrawer()) return undefined;
  if (key === "?") return () => drawers.show($("#keys"));
  if (key === "Enter" && !target.matches("a, button, summary")) return press("#table .button.main");
  if (!$("#dock") || target.closest("aside")) return undefined;
  return (
    {
      Escape: cancel,
      ArrowLeft: () => sideways(-1, event),
      ArrowRight: () => sideways(1, event),
      ArrowUp: () => step(-1, 0),
      ArrowDown: () => step(1, 0),
    }[key] ?? (hasPreference("no-keys") ? undefined : LETTERS[key.toLowerCase()])
  );
}

document.addEventListener("keydown", (event) => {
  const action = event.key && !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) action();
});
