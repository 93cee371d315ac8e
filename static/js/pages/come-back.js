// An open page reloads to "Nothing here" when the site has been started empty, to be restored from
// a backup. It then looks now and again, and comes back as soon as its table or club does.
const FIRST_WAIT = 1000;
const LONGEST_WAIT = 15000;

async function look(wait) {
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (response?.ok) location.reload();
  else setTimeout(look, wait, Math.min(wait * 1.1, LONGEST_WAIT));
}

if (performance.getEntriesByType("navigation")[0]?.type === "reload") {
  setTimeout(look, FIRST_WAIT, FIRST_WAIT);
}
