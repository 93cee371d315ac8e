// What a swap needs beyond htmx: the focus, the messages and new tabs.
import { $ } from "./dom.js";

const isOurs = ({ requestConfig }) => requestConfig?.elt.closest("[data-own-errors]") === null;

let focusPath = []; // the element that had the focus before the swap, and those around it

function focus(element, options) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus(options);
}

document.addEventListener(
  "click",
  (event) => {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (opensElsewhere && event.target.closest("a[hx-get]")) event.stopPropagation();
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
  const { target, pathInfo, xhr } = detail;
  const hasNotices = xhr.response.includes('id="notices"');
  const error = xhr.status === 400 && $("[autofocus]", target);
  const next =
    error || (hasNotices && $("#notices .error")) || document.getElementById(pathInfo.anchor);
  if (next) {
    focus(next);
  } else if (document.activeElement === document.body) {
    const nearest = focusPath.find((element) => element.isConnected);
    if (nearest) focus(nearest, { preventScroll: true });
  }
  if (hasNotices) $("#notices p")?.scrollIntoView({ block: "nearest" });
});
