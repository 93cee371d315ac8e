// Shows the passkey buttons where they can work, and says when the browser gives up.
import { notify } from "../common/announce.js";
import { $, $$ } from "../common/dom.js";

// A passkey belongs to a site's name, and needs HTTPS. On a home network there is neither.
const isAddress = /^[\d.]+$|^\[/.test(location.hostname);
if (window.PublicKeyCredential && !isAddress) {
  for (const element of $$("[data-needs-passkeys]")) element.hidden = false;
  $("#no-passkeys")?.remove();
}

document.addEventListener("allauth.error", (event) => {
  event.preventDefault();
  notify($("#passkey-failed").textContent, "error floating");
});
