// The score sheet: tapped cards are written into the player's field, as a sum.
import { $, $$, on } from "../common/dom.js";
import "../common/print.js";
import "../common/share.js";

let field;

function showSum() {
  // Only a plain sum is added up. The server reads the other ways to write a score.
  const [text] = field.value.replace(/[−–—]/g, "-").split("=");
  const isSum = /^\s*([-+]?\s*\d+(\s*[-+]\s*\d+)*)?\s*$/.test(text);
  const terms = text.replace(/\s/g, "").match(/[-+]?\d+/g) ?? [];
  const sum = terms.reduce((total, term) => total + Number(term), 0);
  $("#sum").value = isSum ? `= ${sum}`.replace("-", "−") : "";
  field.scrollLeft = field.scrollWidth;
}

on("click", "[data-pad]", (button) => {
  const opens = button.getAttribute("aria-expanded") === "false";
  for (const other of $$("[data-pad]")) other.setAttribute("aria-expanded", other === button && opens);
  field = $("input", button.parentNode);
  button.parentNode.after($("#pad"));
  $("#pad").hidden = !opens;
  showSum();
});

on("click", "#pad fieldset button", ({ value }) => {
  field.value += value > 0 && field.value ? `+${value}` : value;
  showSum();
});

on("click", "#erase", () => {
  field.value = field.value.replace(/[-+−]?\s*\d*\s*$/, "");
  showSum();
});

on("input", ".score input", (input) => input === field && showSum());

function showScriptedButtons() {
  for (const button of $$("main button[hidden]")) button.hidden = false;
}

document.addEventListener("htmx:afterSwap", showScriptedButtons);
showScriptedButtons();
