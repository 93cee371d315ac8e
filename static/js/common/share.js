// Passing on the table's link.
import { $, on } from "./dom.js";
import { notify } from "./announce.js";

async function copy(input, done) {
  input.select();
  // The clipboard needs HTTPS, which a table on a home network does not have.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else document.execCommand("copy");
  notify(done);
}

on("click", "[data-copies]", (button) => copy($(`#${button.dataset.copies}`), button.closest("[data-copied]").dataset.copied));
on("click", "#share", () => navigator.share({ url: $("#link").value }).catch(() => {}));
document.documentElement.classList.toggle("can-share", "share" in navigator);
