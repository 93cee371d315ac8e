// Tells the server when changed rules are before the player's eyes. The deal waits for that.
import { $, on } from "../common/dom.js";
import { request } from "./transport.js";

const RETRY_DELAY = 2000;

let reported;

async function report() {
  const { terms, reportTo } = $("#changes")?.dataset ?? {};
  if (!reportTo) reported = undefined;
  if (!reportTo || terms === reported || document.hidden || $(".drawer.open")) return;
  reported = terms;
  $("#changes").scrollIntoView({ block: "nearest" });
  if ((await request(reportTo, { terms })) === "done") return;
  reported = undefined;
  setTimeout(report, RETRY_DELAY);
}

on("patched", "#table", report);
document.addEventListener("visibilitychange", report);
document.addEventListener("focusin", report); // a drawer that closes gives the focus back
