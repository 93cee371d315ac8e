// The table's sounds. They are made here, so there is nothing to download.
import { $, hasPreference } from "../common/dom.js";

const DEALT_CARDS = 7;

let audio;

// A browser allows sound and vibration only after a tap or a key.
for (const event of ["click", "keydown"]) {
  document.addEventListener(event, () => {
    if (!window.AudioContext) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

export const isAllowed = () => Boolean(audio);

function play(source, output, { delay, peak, length }) {
  const [start, volume] = [audio.currentTime + delay, audio.createGain()];
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(peak, start + 0.02);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

export function chime(...frequencies) {
  frequencies.forEach((frequency, note) => {
    const tone = audio.createOscillator();
    tone.frequency.value = frequency;
    play(tone, tone, { delay: note * 0.12, peak: 0.08, length: 0.45 });
  });
}

/** A card sliding over felt: a short breath of filtered noise. */
function slide(delay = 0) {
  const length = 0.14;
  const [noise, filter] = [audio.createBufferSource(), audio.createBiquadFilter()];
  const buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  noise.buffer = buffer;
  filter.type = "bandpass";
  filter.frequency.value = 1800 + Math.random() * 600;
  play(noise, noise.connect(filter), { delay, peak: 0.2, length });
}

/** For an update that brought a move or a deal. */
export function playSound(now, was) {
  if (!audio || !hasPreference("card-sounds") || document.hidden) return;
  if ($("#result.won")) return chime(523, 659, 784, 1047);
  const isDeal = now.status === "playing" && was.status !== "playing";
  for (let card = 0; card < (isDeal ? DEALT_CARDS : 1); card++) slide(card * 0.07);
}

/** The cards slide for `delay` milliseconds, and then the notes rise or fall. */
export function playGamble(isWon, delay) {
  if (!audio || !hasPreference("card-sounds") || document.hidden) return;
  for (let time = 0; time < delay; time += 250) slide(time / 1000);
  setTimeout(() => (isWon ? chime(523, 659, 784) : chime(311, 233)), delay);
}
