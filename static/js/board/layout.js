// Picks the largest cards that fit, and rows of even length. CSS alone gives a workable default.
import { $, hasPreference } from "../common/dom.js";

const TALL = 1.4;
// What a finger needs to see of a card. A lit one in the pile rises into the row above.
const LEAST_ROW = { hand: 45, pile: 49 };
const CORNER = 0.78; // of a card's width: the height of its rank and pip
const LIFT = { hand: 14, pile: 11 }; // how far a chosen card reaches into the row above
const LEAST_STEP = { hand: 33, pile: 25 };
const SMALLEST = { hand: 40, pile: 34, meld: 29 };
const LARGE = 55; // with large cards, the width at which a rank is 24 px
const ROOM_FOR_MELDS = 110;
const AMPLE_MELD = 48; // no hand is shrunk to make melds larger than this
const MELD_SHRINKING = 0.88;
const SHRINKING = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];

const set = (name, value) => document.body.style.setProperty(`--${name}`, value);
const innerWidth = (element) => {
  const { paddingLeft, paddingRight } = getComputedStyle(element);
  return element.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
};

function spread(name, width, room, tight) {
  const count = Math.max($(`#${name}`)?.childElementCount ?? 0, 1);
  const least = Math.max(LEAST_STEP[name], width * 0.56);
  const most = Math.max(Math.floor((room - width) / least) + 1, 1);
  const columns = Math.ceil(count / Math.ceil(count / most));
  const step = Math.min(Math.max(width * 0.78, least), (room - width) / Math.max(columns - 1, 1));
  set(`${name}-w`, `${width}px`);
  set(`${name}-columns`, columns);
  set(`${name}-step`, `${Math.floor(step * 4) / 4}px`);
  const row = tight ? width * CORNER + LIFT[name] : width * TALL + 8;
  set(`${name}-row`, `${Math.max(LEAST_ROW[name], Math.ceil(row))}px`);
}

const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

let laidOutFor = "";

const fits = () => ![$("#melds"), $("#dock"), $("#table")].some(overflows);

function meldsFit(width, together) {
  set("meld-w", `${width}px`);
  document.body.classList.toggle("melds-together", together);
  return fits();
}

/** The widest melds that fit: by their owners if that can be, and otherwise together. */
function growMelds(least, most) {
  const together = !meldsFit(least, false);
  let width = most;
  while (!meldsFit(width, together) && width > least) {
    width = Math.max(Math.round(width * MELD_SHRINKING), least);
  }
}

/** The hand and the pile come first. The melds then take the felt that is left. */
function fitAll(roomy, large) {
  return SHRINKING.some((scale) => {
    const smallest = (name) => (large ? LARGE : SMALLEST[name]);
    const width = (name, share) => Math.max(smallest(name), Math.round(roomy * share * scale));
    const pile = width("pile", 0.86);
    const gap = parseFloat(getComputedStyle($("#middle")).columnGap);
    spread("hand", width("hand", 1), $("#hand")?.clientWidth ?? 0, scale < 1);
    spread("pile", pile, innerWidth($("#middle")) - pile - gap, scale < 1);
    const least = Math.min(width("meld", 0.72), large ? LARGE : AMPLE_MELD);
    if (!meldsFit(least, true)) return false;
    growMelds(least, width("meld", 1));
    return true;
  });
}

function sizeCards() {
  const table = $("#table");
  const large = hasPreference("large-cards");
  const counts = ["#hand", "#pile", "#melds"].map(
    (part) => $(part)?.querySelectorAll("[data-card]").length,
  );
  const parts = ["#table", "#status-bar", "#open-hands", "#prompt", "#buttons"];
  const heights = parts.map((part) => $(part)?.clientHeight);
  const situation = [table.clientWidth, large, ...heights, ...counts].join();
  const isSettled = document.body.matches(".scrolling") || ![table, $("#dock")].some(overflows);
  if (situation === laidOutFor && isSettled) return;
  laidOutFor = situation;

  const room = Math.min(table.clientWidth / 7, table.clientHeight / 8.5);
  const roomy = Math.min(Math.max(room, 54), 96) * (large ? 1.25 : 1);
  const { classList } = document.body;
  const handAt = () => ($("#hand") ?? $("#dock")).getBoundingClientRect().top;
  const wasAt = classList.contains("scrolling") ? handAt() : undefined;
  const hasRoom = () => $("#melds").clientHeight >= ROOM_FOR_MELDS && !overflows(table);
  classList.remove("cramped", "scrolling");
  if (fitAll(roomy, large) || hasRoom()) return;
  classList.add("cramped");
  if (fitAll(roomy, large) || hasRoom()) return;
  // Large cards are never shrunk to fit. The melds get the room they need, and the table scrolls.
  classList.toggle("scrolling", large || overflows(table));
  // It opens at the hand, which then stays where the finger left it.
  table.scrollTop += wasAt === undefined ? table.scrollHeight : handAt() - wasAt;
}

export function fit() {
  if (!$("#dock")) return;
  sizeCards();
  document.body.classList.toggle("melds-overflow", overflows($("#melds")));
}

window.addEventListener("resize", fit);
