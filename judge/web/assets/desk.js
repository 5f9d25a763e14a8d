// Ties the editor to the drafts: which language is shown, and what becomes of each change.

import {Draft} from "./draft.js";
import {Editor} from "./editor.js";
import {HistoryList} from "./history.js";
import {OwnInput} from "./input.js";
import {byId, each, pause} from "./page.js";
import {Vault} from "./vault.js";

const LONGEST_FAREWELL_MS = 1500;
const INPUT_DRAFT = "(input)";  // see judge/store/drafts.hpp

export class Desk {
  /**
   * @param {HTMLFormElement} form
   * @param {WorkspaceData} data
   * @param {import("./session.js").Session} session
   * @param {() => void} onRun
   */
  constructor(form, data, session, onRun) {
    this.words = data.words;
    this.choice = /** @type {HTMLSelectElement} */ (form.elements.namedItem("language"));
    /** @type {(language: string, own: DraftData, onState: () => void) => Draft} */
    const makeDraft = (language, own, onState) => {
      const vault = data.key ? new Vault(`draft/${data.owner}${location.pathname}/${language}/`, data.key) : null;
      return new Draft(own, vault, (body, keepalive) => {
        body.set("language", language);
        return session.post(location.pathname + "/draft", body, keepalive);
      }, onState);
    };
    this.drafts = Object.fromEntries(Object.entries(data.languages).map(([language, own]) =>
      [language, makeDraft(language, own, () => this.showState())]));
    this.history = new HistoryList(byId("history"), data.words.lines, (files) => this.replace(files));
    // A lab reads no input.
    this.input = byId("input") ?
      new OwnInput(form, makeDraft.bind(null, INPUT_DRAFT, data.input), data.words) : null;
    // The plain box may have been typed in before the scripts came.
    const boxes = [...byId("code").querySelectorAll("textarea")];
    const early = boxes.some((box) => box.value !== box.defaultValue) &&
      boxes.map((box) => ({name: box.getAttribute("aria-label") || "", text: box.value}));
    this.editor = new Editor(data.words, (isLoss) => this.takeTyping(isLoss), onRun);
    // An earlier submission replaces the draft only once it is edited.
    this.isVisiting = false;
    this.show(early || data.opened);
    if (early) this.takeTyping();
    for (const draft of Object.values(this.drafts)) {
      draft.recover().then((isNewer) => isNewer && draft === this.draft && !this.isVisiting && this.show());
    }
    this.listen();
  }

  get draft() {
    return this.drafts[this.choice.value];
  }

  /** @param {TypedFile[] | null} visiting */
  show(visiting = null) {
    this.isVisiting = Boolean(visiting);
    this.editor.load(visiting || this.draft.files, this.choice.value);
    this.showState();
  }

  /** @param {TypedFile[]} files */
  replace(files) {
    this.draft.replace(files);
    this.forgetAddress();
    this.show();
  }

  takeTyping(isLoss = false) {
    this.draft[this.isVisiting || isLoss ? "replace" : "change"](this.editor.files);
    this.isVisiting = false;
    this.forgetAddress();
    this.showState();
  }

  /** Else a reload, or the other language's page, would bring back the submission that this began from. */
  forgetAddress() {
    if (!location.search) return;
    history.replaceState(null, "", location.pathname);
    each("#other-language", (/** @type {HTMLAnchorElement} */ link) =>
      (link.search = "lang=" + new URLSearchParams(link.search).get("lang")));
  }

  showState() {
    const {state, rival, history, files} = this.draft;
    const words = this.words[state] || this.words.editor;
    if (byId("draft-state").textContent !== words) byId("draft-state").textContent = words;
    byId("sign-in-again").hidden = state !== "signed_out";
    byId("conflict").hidden = !rival;
    this.history.show(this.isVisiting ? [{files, time: Date.now()}, ...history] : history, this.editor.files);
    byId("bring-back").hidden = !this.history.shown.length;
  }

  listen() {
    const drafts = Object.values(this.drafts).concat(this.input ? this.input.draft : []);
    /** @type {Record<string, () => void>} */
    const clicks = {
      "start-again": () => this.replace(this.draft.starter),
      "bring-back": () => this.replace(this.history.shown[0].files),
      "keep-mine": () => this.draft.settle(true),
      "take-other": () => {
        this.draft.settle(false);
        this.show();
      },
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
    byId("tools").hidden = false;
    this.choice.addEventListener("change", () => this.show());
    document.addEventListener("visibilitychange", () => drafts.forEach((draft) => draft.save(document.hidden)));
    document.addEventListener("lastmoment", () => drafts.forEach((draft) => draft.save()));
    window.addEventListener("beforeunload", (event) => {
      if (drafts.some(({isUnsaved, vault}) => isUnsaved && vault && !vault.works)) event.preventDefault();
    });
    // So that the next page has the text, even where the browser can keep none.
    document.addEventListener("click", async (event) => {
      const link = /** @type {Element} */ (event.target).closest("a");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !drafts.some(({isUnsaved}) => isUnsaved)) return;
      event.preventDefault();
      await Promise.race([Promise.all(drafts.map((draft) => draft.save())), pause(LONGEST_FAREWELL_MS)]);
      location.assign(link.href);
    });
  }
}
