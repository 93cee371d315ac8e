// A ticked preference applies at once, while htmx saves it.
import { on } from "./dom.js";

on("change", "#preferences [name=look]", (input) => {
  document.documentElement.classList.toggle(input.value, input.checked);
  window.dispatchEvent(new Event("resize"));
});
