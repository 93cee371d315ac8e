// Says when a swap has failed. The page is left as it was, with all that was typed.
import { $ } from "./dom.js";

const TIMEOUT = 15000;
const SHOWN_FOR = 10000;
const CAUSES = { 403: "outdated", 404: "outdated", 429: "tooMany" };

// A screen reader tells of an alert's new text, but not always of a new alert.
const notice = document.body.appendChild(document.createElement("p"));
notice.id = "swap-error";
notice.setAttribute("role", "alert");

let fading, failedSource;

function clear() {
  clearTimeout(fading);
  notice.textContent = "";
}

function show(cause, source) {
  failedSource = source;
  clearTimeout(fading);
  const text = $("meta[name=swap-errors]").dataset[cause];
  if (notice.textContent !== text) notice.textContent = text;
  fading = setTimeout(clear, SHOWN_FOR);
}

function listen(type, listener) {
  document.addEventListener(type, ({ detail }) => {
    const source = detail.requestConfig?.elt ?? detail.elt;
    if (!source.closest("[data-own-errors]")) listener(detail, source);
  });
}

const isWholePage = (xhr) => /^\s*<(!doctype|html)/i.test(xhr.response);

listen("htmx:configRequest", (request, source) => {
  request.timeout ||= TIMEOUT;
  // A poll must not wipe out what another request had to say.
  if (!source.matches('[hx-trigger^="every"]')) clear();
});

listen("htmx:beforeSwap", (swap) => {
  if (!isWholePage(swap.xhr)) {
    // A form that comes back with its errors.
    if (swap.xhr.status === 400) Object.assign(swap, { shouldSwap: true, isError: false });
  } else if (swap.shouldSwap) {
    // A redirect has led to some other page.
    swap.shouldSwap = false;
    location.assign(swap.xhr.responseURL);
  }
});

listen("htmx:afterRequest", ({ successful }, source) => {
  if (successful && source === failedSource) clear();
});

listen("htmx:responseError", ({ xhr }, source) => show(CAUSES[xhr.status] ?? "failed", source));
listen("htmx:sendError", (_, source) => show("offline", source));
listen("htmx:timeout", (_, source) => show("offline", source));
