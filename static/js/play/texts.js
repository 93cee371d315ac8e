// The translated texts and buttons of templates/play/script_texts.html.
import { $ } from "../common/dom.js";

const find = (name) => $(`[data-name="${name}"]`, $("#texts").content);

export const text = (name) => find(name).textContent.trim();

/** A new element whose children are the markup of that name. */
export const markup = (name) => document.importNode(find(name), true);
