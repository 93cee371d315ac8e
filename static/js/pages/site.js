// Every page but the table.
import { connect } from "../sockets/connection.js";
import "../common/preferences.js";
import { definePatchSwap } from "../common/patch.js";
import "../tables/randomness.js";
import "../lobby/rules-form.js";

if (document.body.hasAttribute("ws-connect")) {
  definePatchSwap();
  connect();
}
