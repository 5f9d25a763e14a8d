// Keeps a long form from being lost: to a click elsewhere, a server that is down, or an ended session.

import {byId} from "./page.js";

const DOUBLE_CLICK_MS = 700;

/** @param {HTMLFormElement} form */
export function guardForm(form) {
  // One that came back refused holds what was typed before.
  let isTyped = Boolean(document.querySelector("main > [role=alert]")) && form.dataset.guard === "sent";
  let isCleared = false;
  let lastSubmit = -Infinity;
  const owner = Number(byId("unsent").dataset.owner);

  /** The token of the session, if the form can be sent now. */
  async function freshToken() {
    try {
      const facts = await (await fetch("/session")).json();
      return facts.owner === owner ? facts.csrf : "";
    } catch {
      return "";
    }
  }

  /** Says why not, if a file is too large. */
  function fits() {
    /** @type {NodeListOf<HTMLInputElement>} */
    const boxes = form.querySelectorAll("[data-most]");
    return [...boxes].every((box) => {
      const size = [...box.files || []].reduce((sum, file) => sum + file.size, 0);
      box.setCustomValidity(size > Number(box.dataset.most) ? box.dataset.refusal || "" : "");
      const isValid = box.reportValidity();
      box.addEventListener("change", () => box.setCustomValidity(""), {once: true});
      return isValid;
    });
  }

  /**
   * @param {string} token
   * @param {HTMLElement | null} button
   */
  function send(token, button) {
    byId("unsent").hidden = token !== "";
    if (!token) {
      lastSubmit = -Infinity;
      return byId("unsent").scrollIntoView({block: "nearest"});
    }
    [form.csrf.value, isTyped, isCleared] = [token, false, true];
    form.requestSubmit(button);
    isCleared = false;
  }

  form.addEventListener("input", (event) => {
    isTyped = isTyped || !(/** @type {Element} */ (event.target).matches("[data-passing]"));
  });
  addEventListener("beforeunload", (event) => {
    if (!isTyped) return;
    event.preventDefault();
    event.returnValue = true;
  });
  form.addEventListener("submit", (event) => {
    if (isCleared) return;
    event.preventDefault();
    if (event.timeStamp < lastSubmit + DOUBLE_CLICK_MS || !fits()) return;
    lastSubmit = event.timeStamp;
    freshToken().then((token) => send(token, event.submitter));
  });
}
