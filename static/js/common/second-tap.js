// Keeps the second half of a double tap from landing: the spot of a tap on a form's button is
// covered for a moment, also on the page that the tap leads to.
// It runs before the page can be tapped, and in old browsers, so it uses nothing newer than 2015.
(() => {
  const AFTER_TAP = 700;
  const AFTER_ANSWER = 400; // from when the answer is shown, however late that is
  const LONGEST_ANSWER = 10000;
  const RADIUS = 24; // how far the finger may wander between the two
  const STORED = "last-tap";

  const cover = document.createElement("div");
  cover.id = "tap-cover";
  cover.onclick = () => {}; // or a touch screen would pass the tap to a button nearby
  let tap;
  let coveredUntil = 0;
  let timer;

  function coverFor(milliseconds) {
    coveredUntil = Math.max(coveredUntil, tap.at + AFTER_TAP, Date.now() + milliseconds);
    cover.style.cssText = `position: fixed; z-index: 1000; cursor: pointer; touch-action: none;
      left: ${tap.x - RADIUS}px; top: ${tap.y - RADIUS}px; padding: ${RADIUS}px;
      -webkit-tap-highlight-color: transparent`;
    document.documentElement.appendChild(cover);
    clearTimeout(timer);
    timer = setTimeout(() => cover.remove(), coveredUntil - Date.now());
  }

  function showAnswer() {
    if (!tap || tap.isAnswered || Date.now() - tap.at > LONGEST_ANSWER) return;
    tap.isAnswered = true;
    coverFor(AFTER_ANSWER);
  }

  /** Hands `next` to the page that follows, and returns what the page before has handed over. */
  function handOver(next) {
    try {
      const before = JSON.parse(sessionStorage.getItem(STORED));
      sessionStorage.setItem(STORED, JSON.stringify(next));
      return before;
    } catch (_storageIsForbidden) {
      return null;
    }
  }

  function onPress(event) {
    if (event.target === cover) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (["pointerdown", "keydown", "input"].indexOf(event.type) >= 0) {
      // The player has gone on to something else.
      tap = undefined;
      cover.remove();
    }
  }

  function onClick(event) {
    const control = event.detail > 0 && event.target.closest("a[href], button, [type=submit]");
    if (!control || control.type === "button" || control.closest("[data-quick-taps]")) return;
    tap = { x: event.clientX, y: event.clientY, at: Date.now() };
    if (control.form) coverFor(0);
  }

  for (const type of ["pointerdown", "mousedown", "click", "keydown", "input"]) {
    window.addEventListener(type, onPress, true);
  }
  window.addEventListener("click", onClick, true);
  document.addEventListener("patched", showAnswer);
  document.addEventListener("htmx:afterSwap", showAnswer);
  window.addEventListener("pagehide", () =>
    handOver(tap ? { x: tap.x, y: tap.y, at: tap.at } : null),
  );

  tap = handOver(null);
  if (tap) {
    coverFor(0);
    requestAnimationFrame(showAnswer);
  }
})();
