// The projector's page.
import { keepAwake } from "../common/awake.js";
import { $ } from "../common/dom.js";
import { definePatchSwap } from "../common/patch.js";
import { connect } from "../sockets/connection.js";

definePatchSwap();
connect();
keepAwake(() => true); // nobody touches the projector's computer for hours
$("#stay-awake").hidden = !navigator.wakeLock;
