// Checks yesterday's deal, whose seed is now open. Today's form notes its commitment.
import { $ } from "../common/dom.js";
import { showVerdict } from "../tables/checking.js";
import "../tables/randomness.js";

if ($("#check")) showVerdict($("#check").dataset, 1, 1);
