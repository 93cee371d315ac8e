// Steps through a replay without loading the page again. Every position keeps its own address.
import { $, on } from "../common/dom.js";
import * as drawers from "../common/drawers.js";
import { fit } from "../board/layout.js";
import { positions, travel } from "../board/motion.js";
import { patch } from "../common/patch.js";
import { fadeNotice } from "../common/announce.js";

const KEYS = { ArrowLeft: "#back", ArrowRight: "#forward", Home: "#first", End: "#last" };
const POLL = 1000;

let request, poll;

async function go(address) {
  request?.abort();
  request = new AbortController();
  const response = await fetch(address, { signal: request.signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!$("#table", page)) return location.assign(address);
  const [was, cards, stock] = [{ ...$("#table").dataset }, positions(), $("#stock").textContent];
  for (const part of ["#round", "#table", "#study"]) patch($(part), $(part, page));
  for (const box of page.querySelectorAll("#hand input")) $(`#${box.parentNode.id} input`).checked = box.checked;
  const now = $("#table").dataset;
  if (!$("#slider").matches(":active")) $("#slider").value = now.at;
  history.replaceState(null, "", now.place);
  afterStep();
  if (now.round === was.round && now.at - was.at === 1) travel(cards, was.turn, $("#stock").textContent !== stock);
}

function visit(address) {
  go(address).catch((error) => error.name === "AbortError" || location.assign(address));
}

function afterStep() {
  fit();
  clearTimeout(poll);
  // A failed poll is tried again: the coach carries on after a restart.
  const ask = () => go(location.search).catch(() => (poll = setTimeout(ask, POLL)));
  if ($("#progress")) poll = setTimeout(ask, POLL);
}

on("click", 'a[href^="?"]', (link, event) => {
  event.preventDefault();
  if (drawers.openDrawer()) drawers.close();
  clearTimeout(poll);
  visit(link.search);
});

on("input", "#slider", ({ form }) => {
  clearTimeout(poll);
  visit(`?${new URLSearchParams(new FormData(form))}`);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && drawers.openDrawer()) drawers.close();
  if (!KEYS[event.key] || event.altKey || event.metaKey || event.target.matches("input, select")) return;
  event.preventDefault();
  $(KEYS[event.key]).click();
});

// Asking the coach comes back to #side, which is for browsers without scripts.
if (location.hash) {
  location.replace(`${location.search}#`);
  if ($("#open-side").offsetWidth) drawers.show($("#side"));
}
afterStep();
fadeNotice();
