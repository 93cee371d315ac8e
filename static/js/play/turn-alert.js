// Telling a player who looks away that it is their turn.
import { hasPreference } from "../common/dom.js";
import { showTitle } from "../sockets/title.js";
import * as sounds from "./sounds.js";
import { text } from "./texts.js";

export function showTurn(isMine, wasMine) {
  showTitle(isMine ? `● ${text("your-turn")} · ` : "");
  document.body.classList.toggle("my-turn", isMine);
  if (!isMine || wasMine || !sounds.isAllowed()) return;
  navigator.vibrate?.(60);
  if (!hasPreference("muted")) sounds.chime(587, 880);
}
