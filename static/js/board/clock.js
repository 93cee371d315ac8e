// Counts down from the seconds that the server says are left.
import { $ } from "../common/dom.js";

const URGENT = 10;
let endsAt;

function show() {
  const clock = $("#clock");
  if (!clock) return;
  const left = Math.max(0, Math.round((endsAt - Date.now()) / 1000));
  const seconds = `${left % 60}`.padStart(2, "0");
  clock.textContent = left >= 3600 ? `${Math.floor(left / 3600)} h` : `${Math.floor(left / 60)}:${seconds}`;
  clock.classList.toggle("urgent", left <= URGENT);
}

export function startClock() {
  endsAt = Date.now() + 1000 * $("#clock")?.dataset.left;
  show();
}

setInterval(show, 500);
