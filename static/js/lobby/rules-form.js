// Shows what "default" means under the chosen preset, and which house rules differ from it.
import { $, $$, on } from "../common/dom.js";

const selects = () => $$("select[data-usual]");

function describe() {
  const differences = [];
  for (const select of selects()) {
    const usual = JSON.parse(select.dataset.usual)[$("[name=preset]:checked", select.form).value];
    const [first] = select.options;
    first.dataset.label ??= first.text.toLowerCase();
    first.text = `${$(`[value="${usual}"]`, select).text} (${first.dataset.label})`;
    if (select.value && select.value !== usual) {
      const textContent = `${select.labels[0].textContent.trim()}: ${select.selectedOptions[0].text}`;
      differences.push(Object.assign(document.createElement("li"), { textContent }));
    }
  }
  $("#differences ul").replaceChildren(...differences);
  $("#differences").hidden = !differences.length;
  $("#drop-house-rules").hidden = false;
}

on("click", "#drop-house-rules", () => {
  for (const select of selects()) select.value = "";
  const preset = $("[name=preset]:checked");
  preset.dispatchEvent(new Event("change", { bubbles: true }));
  preset.focus();
});
on("change", "#rule-fields", describe);
on("htmx:afterSwap", "#rule-fields", describe);
if ($("[name=preset]:checked")) {
  describe();
  window.addEventListener("pageshow", describe); // Back brings the choices as they were left
}
