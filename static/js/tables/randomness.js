// This browser's part in a shuffle. It is made only once the server has committed to its seed.
import { $, load, store } from "../common/dom.js";
import { hex } from "./shuffle.js";

const KEPT = 60;
const OFFERED = "offered";

/** A map in local storage that keeps only its newest entries. */
export function storedMap(name) {
  return {
    get: (key) => load(name, []).find(([other]) => other === key)?.[1],
    set: (key, value) => store(name, [[key, value], ...load(name, []).filter(([other]) => other !== key)].slice(0, KEPT)),
  };
}

export const contributions = storedMap("contributions");

export function randomnessFor(commitment) {
  const randomness = contributions.get(commitment) ?? hex(crypto.getRandomValues(new Uint8Array(16)));
  contributions.set(commitment, randomness);
  return randomness;
}

/** The commitment of the form that led to this page, whose address was not known then. */
export function takeOffered() {
  const commitment = load(OFFERED, null);
  store(OFFERED, null);
  return commitment;
}

// A form that is posted, and may deal, carries the randomness along.
document.addEventListener("submit", ({ target: form, submitter }) => {
  const commitment = ($("[data-commitment]", form) ?? (form.matches("#join, #plain") && $("[data-commitment]")))?.dataset?.commitment;
  if (!commitment) return;
  const field = $("[name=randomness]", form) ?? form.appendChild(document.createElement("input"));
  Object.assign(field, { type: "hidden", name: "randomness", value: randomnessFor(commitment) });
  const sender = submitter?.hasAttribute("formaction") ? submitter : form;
  if ("opensTable" in sender.dataset) store(OFFERED, commitment);
});
