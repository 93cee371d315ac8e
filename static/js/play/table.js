// The live table's script. docs/architecture.md follows a move through these modules.
import "../common/require-support.js";

import { fit } from "../board/layout.js";
import "../chat/chat.js";
import { clearNotice, fadeNotice } from "../common/announce.js";
import { keepAwake } from "../common/awake.js";
import { $, on } from "../common/dom.js";
import * as drawers from "../common/drawers.js";
import { definePatchSwap } from "../common/patch.js";
import "../common/preferences.js";
import "../common/share.js";
import { followCalls } from "../sockets/calls.js";
import * as actions from "./actions.js";
import "./changes.js";
import * as controls from "./controls.js";
import { enableDragging } from "./drag.js";
import "./keys.js";
import "./recap.js";
import { state } from "./state.js";
import { handleButtons } from "./taps.js";
import * as transport from "./transport.js";
import { redraw, showFirstTable, swap } from "./updates.js";

definePatchSwap(swap);
transport.noteServerTime();
if ($("#poller")) transport.listen(); // a position that is only tried out has none

handleButtons(actions.readButton, (intent) => {
  clearNotice();
  intent();
});
enableDragging((verb, cards) => {
  clearNotice();
  actions.drop(verb, cards);
});
on("change", "#hand", () => {
  actions.dismiss();
  redraw();
  actions.askAboutSelection();
});
let lastWarning = $("#news [id^=sanction]")?.id;
on("patched", "#news", () => {
  const warning = $("#news [id^=sanction]")?.id;
  if (warning && warning !== lastWarning && drawers.openDrawer()) drawers.close(); // it would hide it
  lastWarning = warning;
  fit();
});
document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id === "notices") fadeNotice();
});
document.addEventListener("controls:changed", () => redraw());
document.addEventListener("moves:changed", ({ detail: result }) => {
  if (result === "shown") controls.openReply(); // the move needs a question answered first
  redraw();
});

const isPlaying = () =>
  state().seat !== "" && ["playing", "between-rounds"].includes(state().status);
followCalls(isPlaying);

// A game that has stood still this long has been left, and should not drain the battery.
const IDLE = 10 * 60000;
let movedAt = Date.now();
for (const type of ["patched", "pointerup"]) {
  on(type, "#table", () => {
    movedAt = Date.now();
  });
}
keepAwake(() => isPlaying() && !document.body.matches(".slow") && Date.now() - movedAt < IDLE);

showFirstTable();
if (!$("#notices .error")) fadeNotice(); // a refusal has the focus, and stays until the next tap
