// A set of rules can be printed, and its link copied.
import { $ } from "../common/dom.js";
import "../common/print.js";
import "../common/share.js";

$("[data-copies]").hidden = false;
