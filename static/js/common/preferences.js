// A ticked preference applies at once, and is saved behind the scenes.
import { on } from "./dom.js";

on("change", "#preferences input", (input) => {
  document.documentElement.classList.toggle(input.value, input.checked);
  window.dispatchEvent(new Event("resize"));
  fetch(input.form.action, { method: "POST", body: new FormData(input.form), redirect: "manual", keepalive: true });
});
