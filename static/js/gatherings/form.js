// A new time is typed by the organiser's own clock. One that is changed keeps its zone.
import { $ } from "../common/dom.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

if (timeZone && $("#zone[data-is-new]")) {
  $("[name=time_zone]").value = timeZone;
  $("#zone span").textContent = timeZone;
}
