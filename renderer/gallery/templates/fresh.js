// A browser may keep a page for days without asking the server. This keeps old ones out of sight.
"use strict";

/** @param {Document} page */
const markOf = (page) => page.querySelector("meta[name=mark]")?.getAttribute("content");

/** A page cannot know the mark of a later index, so it links to an address that no cache holds. */
function renewLinksToTheIndex() {
  /** @type {NodeListOf<HTMLAnchorElement>} */
  const links = document.querySelectorAll("a[data-index]");
  for (const link of links) link.search = `v=${Date.now().toString(36)}`;
}

/** For a page that was reached by a bookmark, a typed address or Back. */
async function reloadIfOld() {
  const response = await fetch(location.href, { cache: "no-cache" });
  const latest = new DOMParser().parseFromString(await response.text(), "text/html");
  const isChanged = response.ok && markOf(latest) !== markOf(document);
  if (isChanged || response.status === 404) location.reload();
}

addEventListener("pageshow", (event) => {
  renewLinksToTheIndex();
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A reload has just asked the server. Asking no more also rules out a loop of reloads.
  const isReloaded = arrival?.type === "reload" && !event.persisted;
  if (isReloaded || !location.protocol.startsWith("http")) return;
  reloadIfOld().catch(() => {}); // with no network, the kept page is the best there is
});
