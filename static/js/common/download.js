// An iPhone's home-screen app opens a download in a viewer with no way back. There the file goes
// to the share sheet instead, which has "Save to Files".
import { notify } from "./announce.js";
import { on } from "./dom.js";

const { tapToSave, notSaved } = document.documentElement.dataset;
const waiting = new Map(); // files that came too long after their tap to open the sheet

async function fetchFile(address) {
  const response = await fetch(address);
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition"))?.[1];
  if (!name) return null;
  const type = response.headers.get("Content-Type").split(";")[0];
  return new File([await response.blob()], name, { type });
}

async function save(address) {
  let file = waiting.get(address);
  const isSecondTap = waiting.delete(address);
  try {
    file ??= await fetchFile(address);
    if (file) await navigator.share({ files: [file] });
    else location.assign(address); // a page that says why there is no file
  } catch (error) {
    if (error.name === "NotAllowedError" && !isSecondTap) {
      waiting.set(address, file);
      notify(tapToSave, "floating");
    } else if (!["AbortError", "InvalidStateError"].includes(error.name)) {
      notify(notSaved, "floating");
    }
  }
}

on("click", "a[data-download]", (link, event) => {
  if (!navigator.standalone) return;
  event.preventDefault();
  save(link.href);
});
