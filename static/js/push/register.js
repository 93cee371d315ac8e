// Installs the service worker, or the newest one, and tells it when this page is looked at.
const { workerUrl } = document.documentElement.dataset;

function clearOwnNotices() {
  if (!document.hidden) navigator.serviceWorker.controller?.postMessage("seen");
}

// There is none without HTTPS, and a private window may refuse.
if (navigator.serviceWorker) {
  window.addEventListener("load", () =>
    navigator.serviceWorker.register(workerUrl).catch(() => {}),
  );
  document.addEventListener("visibilitychange", clearOwnNotices);
  clearOwnNotices();
}
