// Writing a problem: the statement's preview follows the typing, and Ctrl+S saves.

import {typesetAll} from "./math.js";
import {byId, each, parsePage} from "./page.js";

const PAUSE_MS = 300;

/** @param {HTMLElement} preview */
function followTyping(preview) {
  const form = /** @type {HTMLFormElement} */ (document.getElementById("file"));
  let timer = 0;
  let latest = 0;
  async function show() {
    const number = ++latest;
    const body = new FormData();
    for (const name of ["csrf", "path", "source"]) body.set(name, form[name].value);
    const response = await fetch(preview.dataset.ask || "", {method: "POST", body});
    const html = await response.text();
    if (!response.ok || number !== latest) return;
    preview.replaceChildren(...parsePage(html).body.childNodes);
    typesetAll(preview);
  }
  if (!form.source) return;  // it is no text
  form.source.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => show().catch(() => {}), PAUSE_MS);
  });
}

each("#preview", followTyping);
each("#file", (form) => form.addEventListener("keydown", (event) => {
  const {key, ctrlKey, metaKey} = /** @type {KeyboardEvent} */ (event);
  if (key !== "s" || !(ctrlKey || metaKey)) return;
  event.preventDefault();
  byId("save").click();
}));
each("#new [name=start]", (/** @type {HTMLSelectElement} */ start) => {
  const show = () => (byId("own-parts").hidden = start.value !== "");
  start.addEventListener("change", show);
  show();
});
