// The marking screen: choosing a line, the sums, and a key for everything.

import {byId, each} from "./page.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("marks"));
const lines = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#code .line")]);
const boxes = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#rubric input")]);
const PLACE = "marking-place";

/** @param {HTMLElement} line */
const fileOf = (line) => /** @type {HTMLElement} */ (line.parentElement).dataset.file;
const chosenLine = () => lines.findIndex((line) => fileOf(line) === form.file.value && line.dataset.number === form.line.value);

function showChoice() {
  const chosen = chosenLine();
  lines.forEach((line, i) => line.classList.toggle("chosen", i === chosen));
}

/** @param {HTMLElement} line */
function choose(line) {
  [form.file.value, form.line.value] = [fileOf(line), line.dataset.number];
  showChoice();
  line.scrollIntoView({block: "nearest"});
}

function showSums() {
  for (const box of boxes) {
    const sum = box.parentElement && box.parentElement.querySelector("output");
    const points = Number(box.value.replace(",", ".")) + Number(box.dataset.adjustment);
    const within = Math.min(Number(box.dataset.mostPoints), Math.max(0, points));
    if (sum) sum.value = box.value && !isNaN(points) ? `→ ${Math.round(within * 100) / 100}` : "";
  }
}

function giveFullPoints() {
  for (const box of boxes) box.value = box.value || box.dataset.mostPoints || "";
  form.dispatchEvent(new Event("input"));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.isComposing || event.altKey) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    byId(target.closest("#commenter") ? "add" : "done").click();
  } else if (event.ctrlKey || event.metaKey) {
    return;
  } else if (event.key === "Enter" && target.closest("#rubric")) {
    (boxes[boxes.indexOf(/** @type {HTMLInputElement} */ (target)) + 1] || byId("done")).focus();
  } else if (target.matches("input, textarea, select")) {
    if (event.key !== "Escape") return;
    target.blur();
  } else if (event.key === "j" || event.key === "k") {
    choose(lines[Math.min(lines.length - 1, Math.max(0, chosenLine() + (event.key === "j" ? 1 : -1)))]);
  } else if (event.key === "r") {
    boxes[0].focus();
  } else {
    /** @type {HTMLElement | null} */
    const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
    // A key that is held down would mark one student after another.
    if (!control || event.repeat) return;
    if (control.matches("textarea")) control.focus();
    else control.click();
  }
  event.preventDefault();
}

// Each comment loads the page anew, and the marker goes on where they were.
function keepPlace() {
  const [path, top, file, line] = JSON.parse(sessionStorage.getItem(PLACE) || "[]");
  if (path === location.pathname && !document.querySelector("main > [role=alert]")) {
    [form.file.value, form.line.value] = [file, line];
    scrollTo(0, top);
  }
  addEventListener("pagehide", () =>
    sessionStorage.setItem(PLACE, JSON.stringify([location.pathname, scrollY, form.file.value, form.line.value])));
}

byId("code").addEventListener("click", (event) => {
  /** @type {HTMLElement | null} */
  const line = /** @type {Element} */ (event.target).closest(".line");
  if (line && !String(getSelection())) choose(line);
});
byId("full").addEventListener("click", giveFullPoints);
each("#rubric input", (/** @type {HTMLInputElement} */ box) => box.addEventListener("focus", () => box.select()));
for (const show of [showChoice, showSums]) form.addEventListener("input", show);
document.addEventListener("keydown", onKey);
byId("full").hidden = byId("keys").hidden = false;
keepPlace();
showChoice();
showSums();
