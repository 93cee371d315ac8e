// Every page but the table.
import { connect } from "./connection.js";
import "./looks.js";
import { definePatchSwap } from "./patch.js";
import "./randomness.js";
import "./rules-form.js";

if (document.body.hasAttribute("ws-connect")) {
  definePatchSwap();
  connect();
}
