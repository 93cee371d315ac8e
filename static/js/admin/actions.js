// Above a list, shows what the chosen action will do. Without scripts, all are described.
import { $, $$, on } from "../common/dom.js";

function showChosen() {
  for (const line of $$(".effect")) line.hidden = line.dataset.action !== $("[name=action]").value;
}

on("change", "[name=action]", showChosen);
showChosen();
