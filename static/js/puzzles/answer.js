// The table beside an exercise's answer only needs to fit the screen.
import { fit } from "../board/layout.js";
import "../common/drawers.js";

fit();
