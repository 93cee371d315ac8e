// Imported first by a page's script, this stops all of it where old-browser.js has stepped in.
if (document.body.hasAttribute("hx-disable")) {
  throw new Error("This browser gets the plain forms.");
}
