// Every page but the table and the replay.
import { $, $$, on } from "../common/dom.js";
import { definePatchSwap } from "../common/patch.js";
import { followCalls } from "../sockets/calls.js";
import { connect } from "../sockets/connection.js";
import "../sockets/title.js";

const hasTypedText = () => $$("textarea, input[type=text]").some((f) => f.value !== f.defaultValue);

definePatchSwap();
if (document.body.hasAttribute("data-socket")) connect();
followCalls(hasTypedText);

// After an upgrade the server has the page load again. One with typed text waits for its next.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if ($("[http-equiv=refresh]", detail.fragment) && hasTypedText()) detail.shouldSwap = false;
});

// A swap may have changed the address since the form was drawn.
on("submit", ".languages", (form) => {
  form.elements.next.value = location.pathname + location.search;
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#site-menu")) $("#site-menu").open = false;
});

on("keydown", "#site-menu[open]", (menu, { key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  $("summary", menu).focus();
});
