// Every page but the table and the replay.
import { $, $$, on } from "../common/dom.js";
import { definePatchSwap } from "../common/patch.js";
import { followCalls } from "../sockets/calls.js";
import { connect } from "../sockets/connection.js";
import "../common/preferences.js";
import "../tables/randomness.js";
import "../lobby/next-game.js";
import "../lobby/rules-form.js";

definePatchSwap();
if (document.body.hasAttribute("data-socket")) connect();
followCalls(() => $$("textarea, input[type=text]").some((f) => f.value !== f.defaultValue));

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
