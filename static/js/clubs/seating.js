// Numbers the players of a new score sheet in the order that they are ticked, which is how they sit.
import { $, $$ } from "../common/dom.js";

const order = $("[name=order]");
const boxes = $$("[name=member]");

function number() {
  const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
  const kept = order.value.split(" ").filter((id) => ticked.includes(id));
  const seated = [...new Set([...kept, ...ticked])];
  order.value = seated.join(" ");
  for (const box of boxes) box.parentElement.dataset.seat = seated.indexOf(box.value) + 1 || "";
  if (order.form.elements.partners) return; // the sides are chosen apart from the ticks
  for (const option of $$("[name=dealer] option")) {
    option.hidden = option.disabled = option.value !== "" && !seated.includes(option.value);
    if (option.disabled) option.selected = false;
  }
}

order.form.addEventListener("change", number);
addEventListener("pageshow", number); // after Back, once the browser has put the ticks back
$("#in-order").hidden = false;
