// Telling a player who looks away that it is their turn.
import { hasPreference } from "../common/dom.js";
import * as sounds from "./sounds.js";
import { text } from "./texts.js";

const title = document.title;

export function showTurn(isMine, wasMine) {
  document.title = isMine ? `● ${text("your-turn")} · ${title}` : title;
  if (!isMine || wasMine || !sounds.isAllowed()) return;
  navigator.vibrate?.(60);
  if (!hasPreference("muted")) sounds.chime(587, 880);
}
