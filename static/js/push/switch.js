// Turns notices on in this browser, from an offer or from their settings: templates/push/switch.html.
import { notify } from "../common/announce.js";
import { $, $$, load, on, store } from "../common/dom.js";

const DECLINED_FOR = 14 * 86400000;

const form = $("#push");
const isOffer = form.matches(".offer");
const declined = `push-declined-${form.dataset.player}`;
const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const siteKey = Uint8Array.from(
  atob(form.dataset.key.replaceAll("-", "+").replaceAll("_", "/")),
  (letter) => letter.charCodeAt(0),
);

function show(state) {
  for (const part of $$("[data-if]", form)) part.hidden = part.dataset.if !== state;
  if (!isOffer) return;
  const isNeeded = state === "off" || (state === "needs-app" && !("hasAny" in form.dataset));
  form.hidden = !isNeeded || Date.now() - load(declined, 0) < DECLINED_FOR;
  window.dispatchEvent(new Event("resize")); // the table takes the room that is left
}

async function save(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  const body = new FormData(form);
  for (const [name, value] of Object.entries({ endpoint, ...keys, time_zone: timeZone })) {
    body.set(name, value);
  }
  const response = await fetch(form.action, { method: "POST", body });
  if (response.status === 400) notify(await response.text(), "error floating");
  else if (!response.ok) notify(form.dataset.failed, "error floating");
  return response.ok;
}

/** This browser's subscription, unless it was made for a key that the site no longer has. */
async function currentSubscription() {
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  if (!subscription) return null;
  const key = new Uint8Array(subscription.options.applicationServerKey);
  if (key.join() === siteKey.join()) return subscription;
  await subscription.unsubscribe();
  return null;
}

async function findState() {
  if (!isSecureContext) return "insecure";
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) {
    // Only Safari on an iPhone or iPad has this, and there it is false outside the app.
    return navigator.standalone === false ? "needs-app" : "unsupported";
  }
  if (Notification.permission === "denied") return "blocked";
  // The last player's subscription is not this one's: they must have said yes themselves.
  const subscription = form.dataset.endpoint && (await currentSubscription());
  if (!subscription) return "off";
  const isAsStored =
    subscription.endpoint === form.dataset.endpoint && timeZone === form.dataset.timeZone;
  return isAsStored || (await save(subscription)) ? "on" : "off";
}

async function turnOn() {
  // Safari asks only straight from a tap, so nothing is awaited before this.
  const permission = await Notification.requestPermission();
  if (permission === "denied") {
    notify(form.dataset.denied, "error floating");
    show("blocked");
  }
  if (permission !== "granted") return;
  await navigator.serviceWorker.register(document.documentElement.dataset.workerUrl);
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that no player here has stored may have been ended by its service, and is made anew.
  const present = await currentSubscription();
  if (!("isKnown" in form.dataset)) await present?.unsubscribe();
  if (
    await save(
      await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey }),
    )
  ) {
    show("on");
    if (isOffer) notify(form.dataset.done, "floating");
  }
}

on("click", "#turn-on", async (button) => {
  button.disabled = true;
  await turnOn().catch(() => notify(form.dataset.failed, "error floating"));
  button.disabled = false;
});
on("click", "#not-now", () => {
  store(declined, Date.now());
  show("off");
});

findState().then(show, () => show("unsupported"));
