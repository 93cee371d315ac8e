// Selects the line of a record that was refused, and scrolls to it. The error has the focus.
import { $ } from "../common/dom.js";

const box = $("[data-faulty-line]");
if (box) {
  const lines = box.value.split("\n");
  const index = Number(box.dataset.faultyLine) - 1;
  const start = lines.slice(0, index).reduce((length, line) => length + line.length + 1, 0);
  box.setSelectionRange(start, start + lines[index].length);
  box.scrollTop = (box.scrollHeight * index) / lines.length - box.clientHeight / 2;
}
