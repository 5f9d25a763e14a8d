// The list of earlier drafts, from which one can be brought back.

import {sameFiles} from "./draft.js";
import {makeButton} from "./page.js";

const CLOCK = new Intl.DateTimeFormat(document.documentElement.lang, {
  month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23",
});
const PREVIEW_LENGTH = 600;

/** @param {TypedFile[]} files */
function describeFiles(files) {
  return {names: [files.map(({name}) => name).join(", ")], texts: files.map(({text}) => text)};
}

export class HistoryList {
  /**
   * @param {HTMLElement} details
   * @param {string} linesWord
   * @param {(files: TypedFile[]) => void} onChoice
   * @param {typeof describeFiles} describe what a draft is called, and the texts whose lines count
   */
  constructor(details, linesWord, onChoice, describe = describeFiles) {
    this.describe = describe;
    this.details = details;
    this.linesWord = linesWord;
    this.onChoice = onChoice;
    /** @type {EarlierDraft[]} */
    this.shown = [];
  }

  /**
   * @param {EarlierDraft[]} history
   * @param {TypedFile[]} present
   */
  show(history, present) {
    const others = history.filter(({files}) => !sameFiles(files, present));
    // Buttons that are made anew lose the focus, and a click that has begun.
    if (others.length === this.shown.length && others.every((draft, i) => draft === this.shown[i])) return;
    this.shown = others;
    this.details.hidden = !others.length;
    this.details.getElementsByTagName("ol")[0].replaceChildren(...others.map((draft) => this.makeItem(draft)));
  }

  /** @param {EarlierDraft} draft */
  makeItem({files, time}) {
    const {names, texts} = this.describe(files);
    const text = texts.map((one) => one.trimEnd()).join("\n");
    const lines = `${this.linesWord}: ${texts.length ? text.split("\n").length : 0}`;
    const label = [CLOCK.format(time), ...names, lines].filter(Boolean).join(" · ");
    const button = makeButton(label, () => this.onChoice(files));
    const item = document.createElement("li");
    item.append(Object.assign(button, {className: "link", title: text.slice(0, PREVIEW_LENGTH)}));
    return item;
  }
}
