// A problem's page: running and handing in without leaving the code.

import {Desk} from "./desk.js";
import {sameFiles} from "./draft.js";
import {GridEditor} from "./grid.js";
import {typedInput} from "./input.js";
import {followNews, showNews} from "./news.js";
import {byId, each, parsePage, pause, showLocalTimes} from "./page.js";
import {Session, SignedOut} from "./session.js";

const DOUBLE_CLICK_MS = 500;

const form = /** @type {HTMLFormElement} */ (document.getElementById("work"));
/** @type {WorkspaceData} */
const data = JSON.parse(byId("workspace-data").textContent || "");
const session = new Session(data.owner, form.csrf.value);
const desk = new Desk(form, data, session, () => byId("run") && byId("run").click());
const problem = location.pathname;
let judged = desk.editor.files;  // what the news is of

let latest = {request: "", answered: Promise.resolve(true)};  // `request` is empty once it is answered

/**
 * Requests go in order, and only a repeat of the latest is dropped. Resolves to whether it was taken.
 * @param {string} url
 * @param {FormData} body
 * @param {(text: string) => unknown} onAnswer
 */
function ask(url, body, onAnswer) {
  /** @type {unknown[]} */
  const fields = [];
  body.forEach((value) => fields.push(value instanceof File ? [value.name, value.lastModified] : value));
  const request = JSON.stringify([url, fields]);
  if (request !== latest.request) {
    const sent = {request, answered: latest.answered.then(() => askNow(url, body, onAnswer))};
    sent.answered.then(() => (sent.request = ""));
    latest = sent;
  }
  return latest.answered;
}

/**
 * A refusal is shown.
 * @param {string} url
 * @param {FormData} body
 * @param {(text: string) => unknown} onAnswer
 */
async function askNow(url, body, onAnswer) {
  const buttons = "#run, #submit, #run-input";
  let refusal = "";
  each(buttons, (button) => button.setAttribute("aria-busy", "true"));
  try {
    const response = await session.post(url, body);
    const text = await response.text();
    const alert = response.ok ? null : parsePage(text).querySelector("[role=alert]");
    if (response.ok) onAnswer(text);
    else refusal = (alert && alert.textContent) || text;
  } catch (error) {
    refusal = data.words[error instanceof SignedOut ? "signed_out" : "failed"];
    byId("sign-in-again").hidden = !(error instanceof SignedOut);
  }
  each(buttons, (button) => button.removeAttribute("aria-busy"));
  byId("refusal").textContent = refusal;
  byId("refusal").hidden = !refusal;
  if (refusal) byId("refusal").scrollIntoView({block: "nearest"});
  return !refusal;
}

/**
 * Brings parts of this page up to date from another copy of it.
 * @param {string} html
 */
function refresh(html) {
  const page = parsePage(html);
  showLocalTimes(page);
  for (const selector of ["#personal", "#recent", ".statement > .facts"]) {
    const fresh = page.querySelector(selector);
    if (fresh) each(selector, (old) => old.replaceWith(fresh));
  }
}

/** @param {HTMLButtonElement} button */
function sendWork(button) {
  const files = desk.editor.files;
  const body = new FormData(form);
  body.delete("version");  // the draft is saved apart
  body.set("part", "news");
  if (button.name) body.set(button.name, button.value);
  files.forEach(({name, text}, i) => {
    body.set(i ? `name-${i}` : "name", name);
    body.set(i ? `source-${i}` : "source", text);
  });
  const url = button.getAttribute("formaction") || problem;
  return ask(url, body, url.endsWith("/tests") ? refresh : (html) => {
    const news = /** @type {HTMLElement} */ (parsePage(html).getElementById("news"));
    judged = files;
    showNews(news);
    followNews(news);
    if (news.getBoundingClientRect().top > innerHeight - 100) news.scrollIntoView({block: "center"});
  });
}

/**
 * The server stores the same files with the same token only once. So the token lasts for a double
 * click, and for another try after no answer.
 * @param {HTMLButtonElement} button
 */
async function handIn(button) {
  const secondClick = pause(DOUBLE_CLICK_MS);
  if (await sendWork(button)) {
    await secondClick;
    form.once.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  } else {
    // An earlier verdict would pass for this one's.
    showNews(Object.assign(document.createElement("div"), {id: "news"}));
  }
}

function onNews() {
  const {marks, state} = byId("news").dataset;
  // Lines that have moved since would be the wrong ones.
  desk.editor.mark(sameFiles(judged, desk.editor.files) ? JSON.parse(marks || "[]") : []);
  if (state === "done" || state === "explaining") {
    fetch(problem).then((response) => response.text()).then(refresh, () => {});
  }
}

/** @param {TypedFile[]} files */
function useInput(files) {
  if (desk.input) desk.input.replace(files);
  byId("own").setAttribute("open", "");
  byId("own").scrollIntoView({block: "nearest"});
}

/** @param {HTMLFormElement} upload */
function openFiles(upload) {
  ask(problem + "/open", new FormData(upload), (text) => {
    const {language, files} = JSON.parse(text);
    if (language in data.languages) desk.choice.value = language;
    desk.replace(files);
    upload.file.value = "";
  });
}

document.addEventListener("submit", (event) => {
  const sent = /** @type {HTMLFormElement} */ (event.target);
  if (sent === form) {
    const button = /** @type {HTMLButtonElement} */ (event.submitter);
    (button.id === "submit" ? handIn : sendWork)(button);
  } else if (sent.id === "upload") {
    openFiles(sent);
  } else if (sent.id === "example") {
    useInput(typedInput(sent));
    const body = new FormData(sent);
    body.set("part", "personal");
    ask(sent.action, body, refresh);
  } else {
    if (sent.id === "trace") sent.csrf.value = session.csrf;  // there may have been a new sign-in
    return;
  }
  event.preventDefault();
});
document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-load]");
  if (button) useInput(JSON.parse(button.getAttribute("data-load") || ""));
});
// A key that is held down would use up attempts.
byId("submit").addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
// Enter in a one-line box would press the form's first button.
each("#own", (/** @type {HTMLElement} */ own) => own.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !/** @type {Element} */ (event.target).matches("input.code")) return;
  event.preventDefault();
  byId("run-input").click();
}));
document.addEventListener("news", onNews);
each("#upload", (/** @type {HTMLFormElement} */ upload) => upload.file.addEventListener("change", () => openFiles(upload)));
each("[data-scripted]", (button) => (button.textContent = button.getAttribute("data-scripted")));
each("#own", (own) => own.addEventListener("toggle", async () => {
  const {grid} = await fetch(problem + "/grid").then((response) => response.json()).catch(() => ({}));
  if (grid) new GridEditor(grid, byId("input"), data.words.cell);
}, {once: true}));
onNews();
