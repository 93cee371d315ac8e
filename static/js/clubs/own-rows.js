// What comes by socket is the same for all members, so the page marks its own member's rows again.
import { $, $$ } from "../common/dom.js";

const own = `[data-member="${$("meta[name=own-member]").content}"]`;

function markOwnRows() {
  for (const row of $$(own)) row.classList.add("own");
}

document.addEventListener("patched", markOwnRows);
markOwnRows(); // the socket's first message may have come before this script
