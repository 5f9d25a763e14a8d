// CodeMirror, with a tab for each file.

import {adoptStep, breakLine, insertStep} from "./indent.js";
import {byId, makeButton} from "./page.js";

/** @type {Record<string, string>} */
const MODES = {c: "text/x-csrc", cpp: "text/x-c++src", java: "text/x-java", python: "text/x-python"};

/**
 * @param {string} sign
 * @param {string} label
 * @param {() => void} onClick
 */
function makeIcon(sign, label, onClick) {
  const button = makeButton(sign, onClick);
  button.setAttribute("aria-label", button.title = label);
  return button;
}

export class Editor {
  /**
   * @param {Record<string, string>} words
   * @param {(isLoss?: boolean) => void} onChange `isLoss` if a whole file went
   * @param {() => void} onRun
   */
  constructor(words, onChange, onRun) {
    this.words = words;
    this.onChange = onChange;
    /** @type {{name: string, doc: EditorDocument, isMarked?: boolean}[]} */
    this.tabs = [];
    this.mode = "";
    /** @type {(() => void)[]} */
    this.unmark = [];
    byId("code").textContent = "";
    // It closes no bracket or quote: any guess at one leaves a stray character in some program.
    this.view = CodeMirror(byId("code"), {
      theme: "judge", lineNumbers: true, matchBrackets: true, screenReaderLabel: words.editor,
      extraKeys: {
        "Enter": () => breakLine(this.view, this.mode === MODES.python),
        "Tab": insertStep,
        "Shift-Tab": () => {
          adoptStep(this.view);
          this.view.execCommand("indentLess");
        },
        "Ctrl-Enter": onRun,
        "Cmd-Enter": onRun,
      },
    });
    // Tab indents, but after Escape it moves on, so that the keyboard is never trapped.
    let isLeaving = false;
    this.view.on("keydown", (_, event) => {
      event.codemirrorIgnore = isLeaving && event.key === "Tab";
      isLeaving = event.key === "Escape" || (isLeaving && event.key === "Shift");
    });
    this.view.on("changes", () => onChange());
    byId("files").hidden = false;
    byId("add-file").addEventListener("click", () => this.addFile());
  }

  /** @returns {TypedFile[]} */
  get files() {
    return this.tabs.map(({name, doc}) => ({name, text: doc.getValue()}));
  }

  /**
   * @param {TypedFile[]} files
   * @param {string} language
   */
  load(files, language) {
    this.mode = MODES[language] || "text/plain";
    // In Python, only the typist knows which block an "else:" belongs to.
    this.view.setOption("electricChars", this.mode !== MODES.python);
    this.mark([]);
    this.tabs = files.map(({name, text}) => ({name, doc: CodeMirror.Doc(text, this.mode)}));
    this.open(this.tabs[0].doc);
  }

  /** @param {EditorDocument} shown */
  open(shown) {
    if (shown !== this.view.getDoc()) this.view.swapDoc(shown);
    adoptStep(this.view);
    const buttons = [];
    for (const tab of this.tabs) {
      const button = makeButton(tab.name, () => {
        this.open(tab.doc);
        this.view.focus();
      });
      button.setAttribute("aria-pressed", String(tab.doc === shown));
      button.classList.toggle("faulty", Boolean(tab.isMarked));
      buttons.push(button);
      if (tab.doc !== shown) continue;
      buttons.push(makeIcon("✎", this.words.rename_file, () => this.renameFile(tab)));
      if (this.tabs.length > 1) buttons.push(makeIcon("×", this.words.remove_file, () => this.removeFile(tab.name)));
    }
    byId("file-tabs").replaceChildren(...buttons);
  }

  addFile() {
    const name = (prompt(this.words.file_name) || "").trim();
    if (!name) return;
    const tab = this.tabs.find((known) => known.name === name) || {name, doc: CodeMirror.Doc("", this.mode)};
    if (!this.tabs.includes(tab)) this.tabs.push(tab);
    this.open(tab.doc);
    this.view.focus();
    this.onChange();
  }

  /** @param {{name: string, doc: EditorDocument}} tab */
  renameFile(tab) {
    const name = (prompt(this.words.rename_file, tab.name) || "").trim();
    if (!name || name === tab.name) return;
    if (this.tabs.some((other) => other.name === name)) return alert(this.words.name_taken);
    tab.name = name;
    this.open(tab.doc);
    this.onChange();
  }

  /** @param {string} name */
  removeFile(name) {
    if (!confirm(`${this.words.remove_file}: ${name}`)) return;
    this.tabs = this.tabs.filter((tab) => tab.name !== name);
    this.open(this.tabs[0].doc);
    this.onChange(true);
  }

  /** @param {{file: string, line: number, message: string}[]} marks */
  mark(marks) {
    this.unmark.splice(0).forEach((undo) => undo());
    this.tabs.forEach((tab) => (tab.isMarked = false));
    // Backwards, so that the first is the one that ends up in view.
    for (const {file, line, message} of [...marks].reverse()) {
      const tab = this.tabs.length === 1 ? this.tabs[0] : this.tabs.find(({name}) => name.endsWith(file));
      const handle = tab && tab.doc.getLineHandle(line - 1);
      if (!tab || !handle) continue;
      const note = Object.assign(document.createElement("div"), {className: "line-note", textContent: message});
      const widget = tab.doc.addLineWidget(handle, note, {insertAt: 0});
      tab.doc.addLineClass(handle, "background", "marked-line");
      tab.isMarked = true;
      this.unmark.push(() => {
        widget.clear();
        tab.doc.removeLineClass(handle, "background", "marked-line");
      });
      this.open(tab.doc);
      this.view.scrollIntoView({line: line - 1, ch: 0}, 80);
    }
    if (this.tabs.length) this.open(this.view.getDoc());
  }
}
