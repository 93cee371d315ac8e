// Picks the largest cards that fit, and rows of even length. CSS alone gives a workable default.
import { $, hasPreference } from "../common/dom.js";

const TALL = 1.4;
// What a finger needs to see of a card. A lit one in the pile rises into the row above.
const LEAST_ROW = { hand: 45, pile: 49 };
const LEAST_STEP = { hand: 33, pile: 25 };
const SMALLEST = { hand: 40, pile: 34, meld: 29 };
const ROOM_FOR_MELDS = 110;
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
  set(`${name}-row`, `${Math.max(LEAST_ROW[name], Math.round(tight ? width * 0.92 : width * TALL + 8))}px`);
}

const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

let laidOutFor = "";

function sizeCards() {
  const table = $("#table");
  const large = hasPreference("large-cards");
  const counts = ["#hand", "#pile", "#melds"].map((part) => $(part)?.querySelectorAll("[data-card]").length);
  const situation = [table.clientWidth, table.clientHeight, $("#status-bar")?.clientHeight, large, ...counts].join();
  if (situation === laidOutFor && !overflows(table) && !overflows($("#dock"))) return;
  laidOutFor = situation;

  const roomy = Math.min(Math.max(Math.min(table.clientWidth / 7, table.clientHeight / 8.5), 54), 96);
  document.body.classList.remove("cramped");
  for (const scale of SHRINKING) {
    const width = (name, share) => Math.max(SMALLEST[name], Math.round(roomy * share * scale * (large ? 1.25 : 1)));
    const pile = width("pile", 0.86);
    set("meld-w", `${width("meld", scale < 1 ? 0.76 : 0.84)}px`);
    spread("hand", width("hand", 1), innerWidth($("#dock")), scale < 1);
    spread("pile", pile, innerWidth($("#middle")) - pile - parseFloat(getComputedStyle($("#middle")).columnGap), scale < 1);
    if (![$("#melds"), $("#dock"), table].some(overflows)) return;
  }
  document.body.classList.toggle("cramped", $("#melds").clientHeight < ROOM_FOR_MELDS);
}

export function fit() {
  if (!$("#dock")) return;
  sizeCards();
  document.body.classList.toggle("melds-overflow", overflows($("#melds")));
}

window.addEventListener("resize", fit);
