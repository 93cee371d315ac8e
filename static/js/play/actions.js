// What each button of the table's forms does. A button is first read into an intent, which is a
// function that holds the cards and the position that the player saw.
import { clearNotice, notify } from "../common/announce.js";
import { $ } from "../common/dom.js";
import * as controls from "./controls.js";
import { contributionToNextDeal } from "./deal-check.js";
import * as hand from "./hand.js";
import * as moves from "./moves.js";
import { version } from "./state.js";
import { text } from "./texts.js";
import { request } from "./transport.js";

const HINT_INTERVAL = 300;
const HINT_TIMEOUT = 60000;
const DEALS = ["start", "team-up", "ready"];
const USES_CARDS = /^(meld|add|discard)/;

const underWay = new Set(); // the buttons whose requests have not been answered
let questionCount = 0; // an answer is shown only if the player has done nothing since asking

export const isUnderWay = (button) => underWay.has(button);

const redraw = () => document.dispatchEvent(new Event("controls:changed"));
const lookUrl = () => document.body.dataset.lookUrl;

export function dismiss() {
  questionCount++;
  controls.close();
}

/** Asks the server about the selection, if the options that came with the table do not say. */
export function askAboutSelection() {
  if (controls.isLaying() && !controls.targets() && !moves.pending().length) {
    request(lookUrl(), { card: hand.selected(), version: version() });
  }
}

/** Changes nothing: asks for something to show, or for the reason that a move is not possible. */
function look(fields, whyNot = text("not-sent")) {
  const message = { ...fields, card: hand.selected(), version: version() };
  return async () => {
    const asked = ++questionCount;
    const result = await request(lookUrl(), message);
    if (result === "lost") notify(whyNot, "error");
    if (result === "shown" && asked === questionCount && controls.openReply()) redraw();
  };
}

function explain(fields, whyNot) {
  if (moves.pending().length) return () => notify(whyNot ?? text("on-its-way"));
  return look({ ...fields, explain: "yes" }, whyNot);
}

function move(url, fields) {
  const verb = fields.verb ?? fields.move ?? "undo";
  const details = {
    url,
    fields,
    verb: controls.isLaying() || !verb.startsWith("add") ? verb : "rummy",
    cards: controls.isLaying() && USES_CARDS.test(verb) ? hand.selected() : [],
    depth: verb.startsWith("take") ? Number($("#pile .taken")?.value) : 0,
    version: moves.nextVersion(),
  };
  return () => {
    dismiss();
    moves.submit(details);
  };
}

function pick(depth) {
  if (!$("#pile").dataset.takeable.split(" ").includes(depth) || moves.pending().length) {
    return explain({ pick: depth });
  }
  const fallback = look({ pick: depth });
  return () => {
    dismiss();
    if (controls.openTake(depth)) redraw();
    else fallback();
  };
}

/** Runs `work` once, however often its button is pressed meanwhile. */
function once(button, work) {
  return async () => {
    if (underWay.has(button)) return;
    underWay.add(button);
    redraw();
    await work();
    underWay.delete(button);
    redraw();
  };
}

/** Asks until the hint is ready. It is given up, and so not counted, if the player moves on. */
async function askForHint(url, fields) {
  const [asked, deadline] = [version(), Date.now() + HINT_TIMEOUT];
  const isWanted = () => moves.nextVersion() === asked;
  let result = await request(url, fields);
  if (result === "thinking") notify(text("thinking"));
  while (result === "thinking" && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, HINT_INTERVAL));
    if (!isWanted()) return;
    result = await request(url, fields);
  }
  if (result === "thinking" || result === "lost") {
    notify(text(result === "lost" ? "not-sent" : "no-hint"), "error");
  } else if (result === "shown" && isWanted()) {
    clearNotice();
    controls.openReply();
  }
}

async function submitForm(url, fields) {
  if ((await request(url, fields)) === "lost") notify(text("not-sent"), "error");
}

export function readButton(button) {
  const url = button.getAttribute("formaction") ?? button.form.getAttribute("action");
  const action = url.split("/").at(-2);
  const fields = button.name ? { [button.name]: button.value } : {};
  const { why } = button.dataset;

  if (button.matches("#lay.off") && controls.isLaying()) return explain(fields, why);
  if (button.matches(".off")) return () => notify(why, "error");
  if (button.matches("#stock") && !controls.mayDraw()) return explain(fields);
  if (button.matches(".meld:not(.lit)") && (controls.targets() || !controls.isLaying())) {
    return explain(fields);
  }
  if (button.name === "pick") return pick(button.value);
  if (action === "move" || action === "undo") return move(url, fields);
  if (button.id === "cancel") {
    return () => {
      dismiss();
      redraw();
    };
  }
  if (action === "look") return look(fields);
  if (action === "hint") {
    return once($("#hint"), () => {
      dismiss();
      redraw();
      return askForHint(url, fields);
    });
  }
  const form = { ...Object.fromEntries(new FormData(button.form)), ...fields };
  delete form.csrfmiddlewaretoken;
  if (DEALS.includes(action)) form.randomness = contributionToNextDeal() ?? "";
  return once(button, () => submitForm(url, form));
}

/** Cards were dragged to the pile, to a meld or to the felt. */
export function drop(verb, cards) {
  hand.select(cards);
  redraw();
  const url = $("#moves").getAttribute("action");
  (controls.isLaying() ? move(url, { verb }) : explain({ verb }))();
}
