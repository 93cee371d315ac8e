// Follows the chat, and tells of a new line when the chat is out of sight.
import { $, on } from "../common/dom.js";
import { announce, notify } from "../common/announce.js";

const PREVIEW = 80;

const numberOf = (line) => Number(line?.id.replace("line", "") ?? 0);
const scrollDown = () => $("#lines")?.lastElementChild?.scrollIntoView({ block: "nearest" });
const normalize = (text) => text.trim().split(/\s+/).join(" ");

let latest = numberOf($("#lines")?.lastElementChild);

on("patched", "#chat", () => {
  const line = $("#lines")?.lastElementChild;
  if (numberOf(line) <= latest) return;
  latest = numberOf(line);
  scrollDown();
  if (line.matches(".own")) {
    // What was typed stays until it has been accepted.
    if (normalize($("#text").value) === line.lastElementChild.textContent) $("#text").value = "";
  } else if ($("#talk").offsetWidth) {
    announce(line.textContent);
  } else {
    // A longer notice would reach down to the cards. The chat has the rest.
    const letters = [...line.textContent];
    notify(letters.length > PREVIEW ? `${letters.slice(0, PREVIEW).join("")}…` : line.textContent);
    $("#open-talk").classList.add("unread");
  }
});

on("click", "#open-talk", (link) => {
  link.classList.remove("unread");
  setTimeout(scrollDown);
});
scrollDown();
