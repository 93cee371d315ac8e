// Keeps the screen from going dark. Safari grants that only at a tap, and every browser takes it
// back when the page is hidden, so it is asked for at each tap and on each return.
const CHECK_INTERVAL = 60000;

/** The page's `html` has the class "awake" while the screen is held. */
export function keepAwake(isWanted) {
  let lock;
  let isAsking = false;
  const showLock = () =>
    document.documentElement.classList.toggle("awake", lock?.released === false);

  async function update() {
    if (document.hidden || !isWanted()) return lock?.release();
    if (isAsking || lock?.released === false) return;
    isAsking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => undefined); // as on low battery
    isAsking = false;
    lock?.addEventListener("release", showLock);
    showLock();
  }

  if (!navigator.wakeLock) return;
  for (const type of ["pointerup", "click", "keydown", "visibilitychange", "patched"]) {
    window.addEventListener(type, update);
  }
  setInterval(update, CHECK_INTERVAL);
  update();
}
