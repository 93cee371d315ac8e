// Rewrites each time that games/common/times.py has written, in the reader's own time zone.
import { $$ } from "./dom.js";

const DAY = 86400000;
const locale = document.documentElement.lang === "en" ? "en-GB" : document.documentElement.lang;

const time = (at) => at.toLocaleTimeString(locale, { hour: "2-digit", minute: "2-digit" });
const day = (at, year) => at.toLocaleDateString(locale, { day: "numeric", month: "long", year });
const shortDay = (at) =>
  day(at, at.getFullYear() === new Date().getFullYear() ? undefined : "numeric");
const weekday = (at) => at.toLocaleDateString(locale, { weekday: "long" });
const capitalise = (word) => `${word[0].toUpperCase()}${word.slice(1)}`;
const midnight = (at) => new Date(at).setHours(0, 0, 0, 0);

function when(at) {
  const days = Math.round((midnight(at) - midnight(new Date())) / DAY);
  if (days < -1 || days > 0) return shortDay(at);
  const word = new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(days, "day");
  return `${capitalise(word)} ${time(at)}`;
}

const STYLES = {
  when,
  time,
  day: (at) => day(at, "numeric"),
  both: (at) => `${shortDay(at)} ${time(at)}`,
  weekday: (at) => `${capitalise(weekday(at))} ${shortDay(at)} ${time(at)}`,
};

function rewrite(root) {
  for (const element of $$("time[data-style]", root)) {
    element.textContent = STYLES[element.dataset.style](new Date(element.dateTime));
  }
}

for (const type of ["patched", "htmx:afterSwap", "htmx:oobAfterSwap"]) {
  document.addEventListener(type, ({ target }) => rewrite(target));
}
rewrite(document);
