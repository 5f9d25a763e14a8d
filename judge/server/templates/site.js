// Comforts only: every page works without this file.
"use strict";

/** @param {ParentNode} root */
function showLocalTimes(root) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit",
    hourCycle: "h23", timeZoneName: "short",
  });
  for (const time of root.querySelectorAll("time")) {
    time.title = time.textContent || "";
    time.textContent = format.format(new Date(time.dateTime));
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Replaces #news with its next version, for as long as it names one.
 * @param {HTMLElement} news
 */
async function followNews(news) {
  const offline = document.getElementById("offline");
  const spoken = document.getElementById("spoken");
  while (news.dataset.next) {
    await pause(Number(news.dataset.pause || 150));
    let page;
    try {
      const response = await fetch(news.dataset.next);
      if (response.status >= 500) throw new Error(response.statusText);
      page = new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      if (offline) offline.hidden = false;
      await pause(3000);
      continue;
    }
    if (offline) offline.hidden = true;
    const next = page.getElementById("news");
    if (!next) return location.reload();  // the session has ended
    if (next.isEqualNode(news)) continue;
    const heading = next.querySelector("h1");
    if (spoken && heading && next.dataset.state !== news.dataset.state) {
      spoken.textContent = heading.textContent;
    }
    news.replaceWith(next);
    news = next;
  }
}

/**
 * The draft outlives a reload or a new sign-in, but not the tab: computers may be shared.
 * @param {HTMLFormElement} form
 */
function setUpEditor(form) {
  const source = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("source"));
  const language = /** @type {HTMLSelectElement} */ (form.elements.namedItem("language"));
  const key = "draft/" + form.dataset.draft;
  const save = () => {
    sessionStorage.setItem(key, JSON.stringify([language.value, source.value]));
    // Else a reload would bring back the submission that this draft started from.
    if (location.search) history.replaceState(null, "", location.pathname);
  };
  source.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return form.requestSubmit();
    const line = source.value.slice(0, source.selectionStart).split("\n").pop() || "";
    const indent = line.slice(0, line.search(/[^ \t]|$/));
    // Unlike an assignment, this can be undone.
    document.execCommand("insertText", false, "\n" + indent);
  });
  language.addEventListener("change", () => {
    const starters = [...language.options].map((option) => option.dataset.starter || "");
    if (!source.value.trim() || starters.includes(source.value)) {
      source.value = starters[language.selectedIndex];
    }
  });
  form.addEventListener("input", save);
  form.addEventListener("change", save);
  const draft = JSON.parse(sessionStorage.getItem(key) || "null");
  if (draft && "starter" in form.dataset) [language.value, source.value] = draft;
}

/**
 * Starts the form from the present deadline, in the browser's time zone. A form that came back with
 * an error keeps what was typed.
 * @param {HTMLInputElement} zone
 */
function startInLocalZone(zone) {
  if (zone.value) return;
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const present = document.querySelector("time");
  if (!present || !zone.form) return;
  const due = new Date(present.dateTime);
  const onLocalClock = new Date(due.getTime() - due.getTimezoneOffset() * 60 * 1000);
  const minute = /** @type {HTMLInputElement} */ (zone.form.elements.namedItem("minute"));
  minute.value = onLocalClock.toISOString().slice(0, "YYYY-MM-DDThh:mm".length);
}

/** @param {HTMLInputElement} all */
function setUpTickAll(all) {
  all.hidden = false;
  /** @param {HTMLInputElement} box */
  const follow = (box) => (box.checked = all.checked);
  all.addEventListener("change", () => each("tbody input", follow));
}

/**
 * @template {Element} Found
 * @param {string} selector
 * @param {(element: Found) => unknown} action
 */
function each(selector, action) {
  /** @type {NodeListOf<Found>} */ (document.querySelectorAll(selector)).forEach(action);
}

showLocalTimes(document);
each("#news", followNews);
each("[data-origin]", (place) => (place.textContent = location.origin));
each("[data-zone]", startInLocalZone);
each("[data-tick-all]", setUpTickAll);
each("form.editor", setUpEditor);
