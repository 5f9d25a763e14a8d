// What all the scripts use of the page.

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @param {string} html */
export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * For an element that the page's template always has.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @template {Element} Found
 * @param {string} selector
 * @param {(element: Found) => unknown} action
 */
export function each(selector, action) {
  /** @type {NodeListOf<Found>} */ (document.querySelectorAll(selector)).forEach(action);
}

/**
 * @param {string} text
 * @param {() => unknown} onClick
 */
export function makeButton(text, onClick) {
  const button = Object.assign(document.createElement("button"), {type: "button", textContent: text});
  button.addEventListener("click", onClick);
  return button;
}

/** @param {ParentNode} root */
export function showLocalTimes(root) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit",
    hourCycle: "h23", timeZoneName: "short",
  });
  for (const time of root.querySelectorAll("time")) {
    time.title = time.textContent || "";
    time.textContent = format.format(new Date(time.dateTime));
  }
}

/** Not every browser lets the keyboard reach a box that scrolls. Those that do not scroll are no stop. */
export function keepScrollersReachable() {
  let isPlanned = false;
  function mark() {
    isPlanned = false;
    each("pre:not(.CodeMirror pre), .listing, .scroll, math, .statement table, .CodeMirror-scroll", (box) => {
      if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.setAttribute("tabindex", "0");
    });
  }
  function plan() {
    if (!isPlanned) requestAnimationFrame(mark);
    isPlanned = true;
  }
  new MutationObserver(plan).observe(document.body, {childList: true, subtree: true, attributeFilter: ["open", "hidden"]});
  addEventListener("resize", plan);
  plan();
}
