// Ties the boxes for one's own input, arguments and files to their draft.

import {sameFiles} from "./draft.js";
import {HistoryList} from "./history.js";
import {byId} from "./page.js";

const GIVEN = "files/";  // see judge/web/own_input.hpp

/**
 * What a form's fields hold, as a draft keeps it.
 * @param {HTMLFormElement} form
 * @returns {TypedFile[]}
 */
export function typedInput(form) {
  /** @param {string} name */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const files = [{name: "input", text: field("input").value}];
  if (field("args") && field("args").value) files.push({name: "args", text: field("args").value});
  for (let i = 0; field(`given-name-${i}`); ++i) {
    const [name, text] = [field(`given-name-${i}`).value, field(`given-text-${i}`).value];
    if (name || text) files.push({name: GIVEN + name, text});
  }
  return files;
}

/**
 * By its arguments and its files, as they were typed.
 * @param {TypedFile[]} files
 */
function describeInput(files) {
  const args = files.filter(({name}) => name === "args").map(({text}) => text);
  const given = files.filter(({name}) => name.startsWith(GIVEN)).map(({name}) => name.slice(GIVEN.length));
  const texts = files.filter(({name, text}) => name !== "args" && text).map(({text}) => text);
  return {names: [...args, given.join(", ")], texts};
}

export class OwnInput {
  /**
   * @param {HTMLFormElement} form
   * @param {(onState: () => void) => import("./draft.js").Draft} makeDraft
   * @param {Record<string, string>} words
   */
  constructor(form, makeDraft, words) {
    this.form = form;
    this.words = words;
    this.box = byId("input");
    this.draft = makeDraft(() => this.showState());
    this.history = new HistoryList(byId("input-history"), words.lines, (files) => this.replace(files), describeInput);
    // The grid sends only "change".
    for (const name of ["input", "change"]) {
      for (const part of [this.box, byId("args"), byId("given")]) {
        if (part) part.addEventListener(name, () => this.takeTyping());
      }
    }
    /** @type {NodeListOf<HTMLInputElement>} */
    const boxes = byId("own").querySelectorAll(".code");
    if ([...boxes].some((box) => box.value !== box.defaultValue)) this.takeTyping();
    if (byId("given")) {
      // The blank file at the end is for a page without scripts.
      const slots = byId("given").children;
      if (slots.length > 1) slots[slots.length - 1].remove();
      byId("add-given").hidden = false;
      byId("add-given").addEventListener("click", () => this.showFile(slots.length, "", "").focus());
    }
    this.showState();
    this.draft.recover().then((isNewer) => isNewer && this.show());
  }

  takeTyping() {
    const files = typedInput(this.form);
    if (!sameFiles(files, this.draft.files)) this.draft.change(files);
  }

  /** @param {TypedFile[]} files */
  replace(files) {
    this.draft.replace(files);
    this.show();
  }

  /**
   * Returns the box for its name.
   * @param {number} number
   * @param {string} name
   * @param {string} text
   */
  showFile(number, name, text) {
    const list = byId("given");
    const slot = list.children[number] || list.appendChild(list.children[0].cloneNode(true));
    Object.assign(slot.getElementsByTagName("textarea")[0], {name: `given-text-${number}`, value: text});
    return Object.assign(slot.getElementsByTagName("input")[0], {name: `given-name-${number}`, value: name});
  }

  show() {
    const {files} = this.draft;
    this.box.value = files[0].text;
    if (byId("args")) byId("args").value = (files.find(({name}) => name === "args") || {text: ""}).text;
    if (byId("given")) {
      [...byId("given").children].slice(1).forEach((slot) => slot.remove());
      this.showFile(0, "", "");
      files.filter(({name}) => name.startsWith(GIVEN))
        .forEach(({name, text}, i) => this.showFile(i, name.slice(GIVEN.length), text));
    }
    this.box.dispatchEvent(new Event("input"));
    this.showState();
  }

  showState() {
    // An input is not worth a question: another tab's goes into the history.
    this.draft.settle(true);
    const {state, history, files} = this.draft;
    const words = this.words[state === "saved" ? "input_saved" : state] || "";
    if (byId("input-state").textContent !== words) byId("input-state").textContent = words;
    this.history.show(history, files);
  }
}
