// Ties the box for one's own input to its draft.

import {HistoryList} from "./history.js";
import {byId} from "./page.js";

export class OwnInput {
  /**
   * @param {(onState: () => void) => import("./draft.js").Draft} makeDraft
   * @param {Record<string, string>} words
   */
  constructor(makeDraft, words) {
    this.words = words;
    this.box = byId("input");
    this.draft = makeDraft(() => this.showState());
    this.history = new HistoryList(byId("input-history"), words.lines, ([{text}]) => this.replace(text));
    // The grid sends only "change".
    for (const name of ["input", "change"]) this.box.addEventListener(name, () => this.takeTyping());
    if (this.box.value !== this.box.defaultValue) this.takeTyping();
    this.showState();
    this.draft.recover().then((isNewer) => isNewer && this.show());
  }

  takeTyping() {
    const text = this.box.value;
    if (text !== this.draft.files[0].text) this.draft.change([{name: "input", text}]);
  }

  /** @param {string} text */
  replace(text) {
    this.draft.replace([{name: "input", text}]);
    this.show();
  }

  show() {
    this.box.value = this.draft.files[0].text;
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
