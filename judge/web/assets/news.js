// Results that arrive while the page is open.

import {parsePage, pause, showLocalTimes} from "./page.js";

/**
 * Puts `next` in the place of #news, and tells whoever listens for "news".
 * @param {HTMLElement} next
 */
export function showNews(next) {
  const news = /** @type {HTMLElement} */ (document.getElementById("news"));
  const spoken = document.getElementById("spoken");
  const heading = next.querySelector("h1, .tally, summary");
  if (spoken && heading && next.dataset.state !== news.dataset.state) {
    spoken.textContent = heading.textContent;
  }
  news.replaceWith(next);
  document.dispatchEvent(new Event("news"));
}

/**
 * Replaces #news with its next version, for as long as it names one and nothing else replaces it.
 * @param {HTMLElement} news
 */
export async function followNews(news) {
  const offline = document.getElementById("offline");
  while (news.dataset.next && news.isConnected) {
    await pause(Number(news.dataset.pause || 150));
    let next = null;
    try {
      const response = await fetch(news.dataset.next);
      // The session has ended. A page with an editor waits for a new one.
      if (response.redirected && !document.getElementById("work")) return location.reload();
      next = parsePage(await response.text()).getElementById("news");
      if (next) showLocalTimes(next);
    } catch {
      // It is shown below.
    }
    if (offline) offline.hidden = next !== null;
    if (!next) {
      await pause(2000);
    } else if (news.isConnected && !next.isEqualNode(news)) {
      showNews(next);
      news = next;
    }
  }
}
