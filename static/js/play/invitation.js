// A waiting table, for one who has no seat at it. Anything more is for the table's own page.
import "../common/require-support.js";

import { $, $$, on } from "../common/dom.js";
import { definePatchSwap, patch } from "../common/patch.js";
import { connect, isOpen, reload } from "../sockets/connection.js";
import "../tables/randomness.js";

const POLL_INTERVAL = 2000;

definePatchSwap((target, fresh) => {
  const { seat, status, revision } = fresh.dataset;
  if (target.id !== "table") patch(target, fresh);
  else if (seat !== "" || status !== "waiting") reload();
  else if (Number(revision) >= Number(target.dataset.revision)) patch(target, fresh);
});
connect();
setInterval(() => isOpen() || htmx.trigger("#poller", "poll"), POLL_INTERVAL);
// The link has been renewed, or the visitor banned: the page itself will say which.
on("htmx:responseError", "#poller", (_poller, { detail }) => detail.xhr.status < 500 && reload());

window.addEventListener("load", () => {
  for (const link of $$("link", $("#next-page").content)) {
    fetch(link.getAttribute("href"), { priority: "low" })
      .then((response) => response.blob())
      .catch(() => {});
  }
});
