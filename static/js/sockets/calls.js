// When a player is seated at an evening, or for a club's next game, the page goes to that table.
import { $ } from "../common/dom.js";

/** While `isBusy()`, the call only shows among the news. */
export function followCalls(isBusy) {
  let hasLeft = false;
  const follow = () => {
    const link = $("#called");
    if (!link || hasLeft || document.hidden || isBusy()) return;
    hasLeft = true;
    location.assign(link.href);
  };
  for (const type of ["patched", "htmx:afterSwap", "visibilitychange"]) {
    document.addEventListener(type, follow);
  }
  follow();
}
