// The service worker. It shows notices, and a page for when there is no connection. It keeps no
// cache, so it can hold neither a player's data nor an old script. games/push/views.py sets `site`.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => {
  // The browser then asks for a page itself, without waiting for this worker to start.
  const preloading = self.registration.navigationPreload?.enable();
  event.waitUntil(Promise.all([preloading, self.clients.claim()]));
});

async function fetchPage({ preloadResponse, request }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    return new Response(self.site.offline, { status: 503, headers });
  }
}

self.addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(fetchPage(event));
});

/** The tag of a page's notices. It is a hash, since a table's address is an invitation. */
async function tagOf(client) {
  const path = new TextEncoder().encode(new URL(client.url).pathname);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", path)).slice(0, 16);
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function closeNotices(tag) {
  for (const notice of await self.registration.getNotifications()) {
    if (notice.tag === tag) notice.close();
  }
}

function read(data) {
  try {
    return data.json();
  } catch {
    return {};
  }
}

// Every push shows a notice, or Safari ends the subscription.
async function show({ title = "Spelbordet", body = "", url = "/", tag = "site", waiting }) {
  await closeNotices(tag).catch(() => {}); // iOS does not replace one by its tag
  const options = { body, tag, renotify: true, icon: self.site.icon, data: { url } };
  await self.registration.showNotification(title, options);
  if (waiting !== undefined) await navigator.setAppBadge?.(waiting).catch(() => {});
}

async function open({ tag, data }) {
  for (const client of await self.clients.matchAll({ type: "window" })) {
    if ((await tagOf(client)) === tag) return client.focus();
  }
  return self.clients.openWindow(data.url);
}

self.addEventListener("push", (event) => event.waitUntil(show(read(event.data) ?? {})));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification));
});

// A page says that it is being looked at, so its notices have done their work.
self.addEventListener("message", (event) => {
  event.waitUntil(tagOf(event.source).then(closeNotices));
});
