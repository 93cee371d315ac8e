// Gives a browser older than Safari 15.4 the page as it is without scripts, which is plain forms.
// It has to run in those browsers, so it uses nothing newer than 2015.
if (!(window.SubmitEvent && Array.prototype.at && Element.prototype.replaceChildren)) {
  document.body.setAttribute("hx-disable", "");
  for (const fallback of Array.from(document.querySelectorAll("noscript"))) {
    fallback.insertAdjacentHTML("afterend", fallback.textContent);
  }
}
