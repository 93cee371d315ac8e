// Shows what "as usual" means under the chosen preset.
import { $, $$, on } from "../common/dom.js";

function showUsual() {
  for (const select of $$("select[data-usual]")) {
    const usual = JSON.parse(select.dataset.usual)[$("[name=preset]:checked", select.form).value];
    const [first] = select.options;
    first.dataset.label ??= first.text.toLowerCase();
    first.text = `${$(`[value="${usual}"]`, select).text} (${first.dataset.label})`;
  }
}

on("change", "[name=preset]", showUsual);
on("htmx:afterSwap", "#rule-fields", showUsual);
if ($("[name=preset]:checked")) showUsual();
