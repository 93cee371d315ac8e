// The count of slow games that wait for the player, in the page's title and on the app's icon.
import { $, on } from "../common/dom.js";

const title = document.title;
let lead = "";

/** `words` come before the page's own title, until other words are given. */
export function showTitle(words = lead) {
  const count = Number($("#news")?.dataset.waiting ?? 0);
  lead = words;
  document.title = `${count ? `(${count}) ` : ""}${lead}${title}`;
}

function showCount() {
  showTitle();
  navigator.setAppBadge?.(Number($("#news").dataset.waiting)).catch(() => {});
}

on("patched", "#news", showCount);
if ($("#news")) showCount();
