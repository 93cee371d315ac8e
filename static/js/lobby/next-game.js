// On the home page, the line under the button says what the form will deal.
import { $, $$, on } from "../common/dom.js";

function describe() {
  if (!$("#next-game")) return;
  const chosen = (name) => $(`#new-game [name=${name}]:checked`);
  for (const words of $$("#next-opponents > *")) {
    words.hidden = words.dataset.count !== chosen("opponents").value;
  }
  $("#next-level").textContent = chosen("level").dataset.name;
  $("#next-preset").textContent = chosen("preset").nextElementSibling.textContent;
  $("#next-house-rules").hidden = $("#differences").hidden;
  $("#next-target").textContent = chosen("target").value;
}

on("change", "#new-game", describe);
on("htmx:afterSwap", "#new-game", describe);
window.addEventListener("pageshow", describe); // Back brings the choices as they were left
