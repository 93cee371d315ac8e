// Passing on a link.
import { notify } from "./announce.js";
import { $, on } from "./dom.js";

async function copyText(input) {
  input.focus();
  input.setSelectionRange(0, input.value.length);
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // There is no clipboard without HTTPS, and the browsers inside Android apps refuse it.
    return document.execCommand("copy");
  }
}

async function copy(input, button) {
  const { copied } = button.closest("[data-copied]").dataset;
  const { copyByHand } = document.documentElement.dataset;
  notify((await copyText(input)) ? copied : copyByHand, "floating");
}

async function share(button) {
  try {
    await navigator.share({ url: $("#link").value });
  } catch (error) {
    // These two mean that the player closed the sheet, or that it is already open.
    if (!["AbortError", "InvalidStateError"].includes(error.name)) await copy($("#link"), button);
  }
}

on("click", "[data-copies]", (button) => copy($(`#${button.dataset.copies}`), button));
on("click", "#share", share);
document.documentElement.classList.toggle("can-share", "share" in navigator);
