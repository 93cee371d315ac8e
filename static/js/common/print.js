import { $$, on } from "./dom.js";

on("click", "#print", () => window.print());
for (const button of $$("#print")) button.hidden = false;

// What is folded away is not printed.
window.addEventListener("beforeprint", () => {
  for (const details of $$("details[data-prints]")) details.open = true;
});
