// What a swap needs beyond htmx: the focus, the messages, new tabs and double taps.
import { $ } from "./dom.js";

const isOurs = ({ requestConfig }) => requestConfig?.elt.closest("[data-own-errors]") === null;

const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };

let lastTap, tapBeforeSwap;
let focusPath = []; // the element that had the focus before the swap, and those around it

function focus(element, options) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus(options);
}

// A removed row lets the next one's button slide under the finger.
function isSecondHalfOfTap({ detail, timeStamp, clientX, clientY }) {
  if (!detail || !tapBeforeSwap) return false;
  const distance = Math.hypot(clientX - tapBeforeSwap.clientX, clientY - tapBeforeSwap.clientY);
  const delay = timeStamp - tapBeforeSwap.timeStamp;
  return delay < DOUBLE_TAP.milliseconds && distance < DOUBLE_TAP.pixels;
}

document.addEventListener("input", () => {
  tapBeforeSwap = undefined;
});

document.addEventListener(
  "click",
  (event) => {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (opensElsewhere && event.target.closest("a[hx-get]")) event.stopPropagation();
    if (isSecondHalfOfTap(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
    lastTap = event;
  },
  true,
);

// htmx misses a button outside its form if the button came by socket.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (button?.name) detail.formData.set(button.name, button.value);
});

document.addEventListener("htmx:beforeSwap", () => {
  focusPath = [];
  for (let at = document.activeElement; at && at !== document.body; at = at.parentElement) {
    focusPath.push(at);
  }
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (!isOurs(detail)) return;
  const { target, pathInfo, requestConfig, xhr } = detail;
  if (requestConfig.verb === "post") tapBeforeSwap = lastTap;
  const invalid = xhr.status === 400 && $("[aria-invalid=true]", target);
  const next = invalid || document.getElementById(pathInfo.anchor);
  if (next) {
    focus(next);
  } else if (document.activeElement === document.body) {
    const nearest = focusPath.find((element) => element.isConnected);
    if (nearest) focus(nearest, { preventScroll: true });
  }
  if (xhr.response.includes('id="notices"')) $("#notices p")?.scrollIntoView({ block: "nearest" });
});
