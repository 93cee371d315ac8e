// Steps through a replay without loading the page again. Every position keeps its own address.
import "../common/require-support.js";

import { fit } from "../board/layout.js";
import { positions, travel } from "../board/motion.js";
import { fadeNotice } from "../common/announce.js";
import { $, $$, on } from "../common/dom.js";
import * as drawers from "../common/drawers.js";
import { definePatchSwap, patch } from "../common/patch.js";
import { parsePosition, steps, toQuery } from "./position.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
const ADDRESS_RETRY = 1000;

const shown = () => parsePosition($("#table").dataset.place);

// Taps count from `wanted`, which runs ahead of the page. One request is out at a time, and the
// next asks for wherever the taps have got to by then.
let wanted = shown();
let asked, before, addressTimer;

function go(position) {
  wanted = position;
  if (wanted.round === shown().round) $("#slider").value = wanted.at;
  if (asked) return;
  asked = position;
  // swap-errors.js reports a failure.
  htmx.ajax("GET", toQuery(position), { source: "main", swap: "none" }).then(arrived, failed);
}

function arrived() {
  const isBehind = wanted !== asked;
  asked = undefined;
  if (isBehind) go(wanted);
  else comeToRest();
}

function failed() {
  asked = undefined;
  comeToRest();
}

function comeToRest() {
  wanted = shown();
  $("#slider").value = wanted.at;
}

function step(name) {
  const next = steps(wanted, $("#table").dataset.lengths.split(" ").map(Number))[name];
  if (toQuery(next) !== toQuery(wanted)) go(next);
}

// Safari refuses more than 100 changes of address in 30 seconds, which a held key reaches.
function showAddress() {
  clearTimeout(addressTimer);
  try {
    history.replaceState(null, "", $("#table").dataset.place);
  } catch {
    addressTimer = setTimeout(showAddress, ADDRESS_RETRY);
  }
}

definePatchSwap((target, fresh) => {
  // A patch leaves ticks alone, but here they are the coach's.
  for (const box of $$("#hand input", fresh)) {
    const old = $(`#${box.parentNode.id} input`);
    if (old) old.checked = box.checked;
  }
  patch(target, fresh);
});

on("htmx:beforeSwap", "main", () => {
  const { turn } = $("#table").dataset;
  before = { ...shown(), turn, cards: positions(), stock: $("#stock").textContent };
});

on("htmx:afterSwap", "main", () => {
  htmx.process($("#study"));
  showAddress();
  fit();
  fadeNotice();
  const now = shown();
  if (now.round === before.round && now.at === before.at + 1) {
    travel(before.cards, before.turn, $("#stock").textContent !== before.stock);
  }
});

// A copy, so that a request that is already out is followed by another.
document.addEventListener("review-changed", () => go({ ...wanted }));

on("click", 'a[href^="?"]', (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (drawers.openDrawer()) drawers.close();
  if (link.closest("#buttons")) step(link.id);
  else go(parsePosition(link.search));
});

on("input", "#slider", (slider) => go({ ...shown(), at: slider.valueAsNumber }));

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && drawers.openDrawer()) drawers.close();
  if (event.altKey || event.metaKey || event.target.matches("input, select")) return;
  if (!KEYS[event.key]) return;
  event.preventDefault();
  $(`#${KEYS[event.key]}`).click();
});

// A refused form comes back to #side, which is for browsers without scripts.
if (location.hash) {
  location.replace(`${location.search}#`);
  if ($("#open-side").offsetWidth) drawers.show($("#side"));
}
fit();
fadeNotice();
