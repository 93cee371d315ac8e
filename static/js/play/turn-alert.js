// Telling a player who looks away that it is their turn.
import { hasPreference } from "../common/dom.js";
import { text } from "./texts.js";

const title = document.title;
let audio;

// A browser allows sound and vibration only after a tap or a key.
for (const event of ["click", "keydown"]) {
  document.addEventListener(event, () => window.AudioContext && (audio ??= new AudioContext()).resume());
}

function chime() {
  [587, 880].forEach((frequency, note) => {
    const start = audio.currentTime + note * 0.12;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.08, start + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

export function showTurn(isMine, wasMine) {
  document.title = isMine ? `● ${text("your-turn")} · ${title}` : title;
  if (!isMine || wasMine || !audio) return;
  navigator.vibrate?.(60);
  if (!hasPreference("muted")) chime();
}
