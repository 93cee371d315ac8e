// "Since your last turn" in a slow game. It goes at the next move, and comes back with the player.
import { fit } from "../board/layout.js";
import { $, on } from "../common/dom.js";
import { showVerdict } from "../tables/checking.js";
import { state, version } from "./state.js";

let shownFor;

function show() {
  shownFor = Number($("#recap").dataset.version);
  const round = $("#last-round")?.dataset.round;
  if (round) showVerdict(document.body.dataset, Number(round), Number(state().seat));
  fit();
}

function close() {
  if ($("#recap").hidden) return;
  $("#recap").hidden = true;
  $("#recap").replaceChildren();
  fit();
}

if ($("#recap")) {
  show();
  on("patched", "#recap", show);
  on("click", "#close-recap", close);
  on("patched", "#table", () => version() > shownFor && close());
  document.addEventListener("visibilitychange", () => {
    const url = document.body.dataset.recapUrl;
    if (!document.hidden) htmx.ajax("GET", url, { source: "#fallback" }).catch(() => {});
  });
}
