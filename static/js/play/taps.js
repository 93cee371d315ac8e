// Makes a button do what it said when the finger came down, and ignores the second half of a
// double tap on a button that has only just appeared under it.
import { $$, on } from "../common/dom.js";

const DOUBLE_TAP_TIME = 700;
const DOUBLE_TAP_SLACK = 24; // how far the finger may wander between the two
const CONTROLS = "#table :is(button, a):not(#sort)"; // two quick taps on it mean two steps

let recentTaps = []; // each with its point or key, and how every control looked then
let key; // the one that is down, if a key and not a finger is pressing
let press; // the button under the finger, what it meant then, and which buttons could be used

const face = (control) =>
  [
    control.textContent,
    control.value,
    control.matches(".off"),
    control.matches(".meld.lit"),
  ].join();

function isNear(control, { x, y }) {
  const box = control.getBoundingClientRect();
  const [dx, dy] = [Math.max(box.left - x, x - box.right), Math.max(box.top - y, y - box.bottom)];
  return Math.max(dx, dy) <= DOUBLE_TAP_SLACK;
}

const look = (control, point) => `${face(control)} ${point && isNear(control, point)}`;

function isNewUnderFinger(control) {
  return recentTaps.some(
    ({ point, looks }) =>
      looks.get(control) !== look(control, point) && (!point || isNear(control, point)),
  );
}

/** Tells assistive technology which buttons do nothing just now. */
export function markDisabled() {
  for (const control of $$(CONTROLS)) {
    if (control.matches(".off") || (!key && isNewUnderFinger(control))) {
      control.setAttribute("aria-disabled", "true");
    } else {
      control.removeAttribute("aria-disabled");
    }
  }
}

function keepTaps(test) {
  recentTaps = recentTaps.filter(test);
  markDisabled();
}

function noteTap(point) {
  const looks = new Map($$(CONTROLS).map((control) => [control, look(control, point)]));
  const tap = { point, key, looks };
  recentTaps.push(tap);
  setTimeout(keepTaps, DOUBLE_TAP_TIME, (other) => other !== tap);
}

function notePress(target, read) {
  keepTaps(({ point }) => point && !target.closest("#hand"));
  const control = target.closest(CONTROLS);
  // A touch screen picks the button to click only when the finger lifts, so look at them all.
  const usable = $$(CONTROLS).filter((other) => !isNewUnderFinger(other));
  press = {
    control,
    intent: control?.form?.matches("[data-live]") && read(control),
    faces: new Map(usable.map((other) => [other, face(other)])),
  };
}

function isIgnored(control) {
  if (!press) return key && isNewUnderFinger(control);
  const { faces } = press;
  return control === press.control ? !faces.has(control) : faces.get(control) !== face(control);
}

function onKey(event) {
  key = event.key;
  keepTaps((tap) => tap.key === key);
}

function onClick(event) {
  const control = event.target.closest(CONTROLS);
  if (event.detail === 0) press = undefined; // by a key or a screen reader
  if (control && isIgnored(control)) {
    event.preventDefault();
    event.stopPropagation();
  }
  const isOnTable = event.target.closest("#table") && !event.target.closest("#hand");
  if (isOnTable && (press || key)) noteTap(press && { x: event.clientX, y: event.clientY });
}

/** `read(button)` says what a button means now. `run` gets that when the button is pressed. */
export function handleButtons(read, run) {
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("click", onClick, true);
  document.addEventListener("pointerdown", ({ target }) => {
    key = undefined;
    notePress(target, read);
  });
  on("submit", "[data-live]", (_form, event) => {
    event.preventDefault();
    const intent = press?.control === event.submitter ? press.intent : read(event.submitter);
    press = undefined;
    run(intent);
  });
}
