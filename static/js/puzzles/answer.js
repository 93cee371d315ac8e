// The table beside an exercise's answer only needs to fit the screen.
import { fit } from "../board/layout.js";
import { $ } from "../common/dom.js";
import "../common/drawers.js";

fit();
$("#answer").scrollIntoView({ block: "nearest" });
