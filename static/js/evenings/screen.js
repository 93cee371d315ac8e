// The projector's page.
import { definePatchSwap } from "../common/patch.js";
import { connect } from "../sockets/connection.js";

// Nobody touches the projector's computer for hours. A browser may refuse, which does no harm.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

definePatchSwap();
connect();
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
