// Makes a button do what it said when the finger came down, and ignores a key's second press on a
// button that the first one brought. ../common/second-tap.js sees to a finger's second tap.
import { $$, on } from "../common/dom.js";

const DOUBLE_PRESS_TIME = 700;
const CONTROLS = "#table :is(button, a):not(#sort)"; // two quick presses on it mean two steps

let key; // the one that is down, if a key and not a finger is pressing
let lastKeyPress; // its key, its time, and how every control looked then
let press; // the button under the finger, what it meant then, and how every control looked

const face = (control) =>
  [
    control.textContent,
    control.value,
    control.matches(".off"),
    control.matches(".meld.lit"),
  ].join();

const allFaces = () => new Map($$(CONTROLS).map((control) => [control, face(control)]));

/** Tells assistive technology which buttons do nothing just now. */
export function markDisabled() {
  for (const control of $$(CONTROLS)) {
    if (control.matches(".off")) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  }
}

function isIgnored(control) {
  // A touch screen picks the button to click only when the finger lifts.
  if (press) return control !== press.control && press.faces.get(control) !== face(control);
  const isRepeat = key && lastKeyPress && Date.now() - lastKeyPress.at < DOUBLE_PRESS_TIME;
  return isRepeat && (control.id === "undo" || lastKeyPress.faces.get(control) !== face(control));
}

function onKey(event) {
  key = event.key;
  if (lastKeyPress?.key !== key) lastKeyPress = undefined;
}

function onClick(event) {
  const control = event.target.closest(CONTROLS);
  if (event.detail === 0) press = undefined; // by a key or a screen reader
  if (control && isIgnored(control)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control && key) {
    lastKeyPress = { key, at: Date.now(), faces: allFaces() };
  }
}

/** `read(button)` says what a button means now. `run` gets that when the button is pressed. */
export function handleButtons(read, run) {
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("click", onClick, true);
  document.addEventListener("pointerdown", ({ target }) => {
    const control = target.closest(CONTROLS);
    const intent = control?.form?.matches("[data-live]") && read(control);
    [key, lastKeyPress, press] = [undefined, undefined, { control, intent, faces: allFaces() }];
  });
  on("submit", "[data-live]", (_form, event) => {
    event.preventDefault();
    const intent = press?.control === event.submitter ? press.intent : read(event.submitter);
    press = undefined;
    run(intent);
  });
}
