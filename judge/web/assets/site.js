// Comforts only: every page works without its scripts.

import {runClock} from "./clock.js";
import {guardForm} from "./guard.js";
import {followNews} from "./news.js";
import {byId, each, keepScrollersReachable, showLocalTimes} from "./page.js";

/** @param {HTMLInputElement} all */
function setUpTickAll(all) {
  all.hidden = false;
  /** @param {HTMLInputElement} box */
  const follow = (box) => (box.checked = all.checked);
  all.addEventListener("change", () => each("[data-student]", follow));
}

/**
 * A click on a line of the source starts a comment on it.
 * @param {HTMLDetailsElement} details
 */
function setUpComments(details) {
  const form = /** @type {HTMLFormElement} */ (details.querySelector("form"));
  byId("main").classList.add("commentable");
  byId("main").addEventListener("click", (event) => {
    /** @type {HTMLElement | null} */
    const line = /** @type {Element} */ (event.target).closest(".source .line");
    if (!line || String(getSelection())) return;
    form.file.selectedIndex = [...document.querySelectorAll(".source .listing")]
      .findIndex((listing) => listing.contains(line));
    form.line.value = line.dataset.number;
    details.open = true;
    form.source.focus();
  });
}

showLocalTimes(document);
keepScrollersReachable();
each("#news", followNews);
each("[data-origin]", (place) => (place.textContent = location.origin));
each("[data-tick-all]", setUpTickAll);
each("#commenting", setUpComments);
each("#clock", runClock);
each("form[data-guard]", guardForm);
