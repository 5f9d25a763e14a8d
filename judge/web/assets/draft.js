// The draft of one language's code, or of an input, and keeping the server's copy up with it.

import {SignedOut} from "./session.js";

const PAUSE_MS = 500;
const RETRY_MS = 2000;
const MOST_EARLIER = 10;  // as the server keeps

/**
 * @param {TypedFile[]} one
 * @param {TypedFile[]} other
 */
export const sameFiles = (one, other) => one.length === other.length &&
  one.every((file, i) => file.name === other[i].name && file.text === other[i].text);

export class Draft {
  /**
   * @param {DraftData} data
   * @param {import("./vault.js").Vault | null} vault null if nothing is to be saved
   * @param {(body: FormData, keepalive: boolean) => Promise<Response>} send
   * @param {() => void} onState
   */
  constructor(data, vault, send, onState) {
    this.starter = data.starter;
    this.version = data.version;
    this.files = this.saved = data.files.length ? data.files : data.starter;
    this.history = data.history;
    /** @type {TypedFile[][]} what the server's history lacks, the newest first */
    this.replaced = [];
    this.vault = vault;
    this.send = send;
    this.onState = onState;
    this.state = "";
    /** @type {{version: number, files: TypedFile[]} | null} what another tab saved meanwhile */
    this.rival = null;
    this.timer = 0;
    this.saving = Promise.resolve();
  }

  get isUnsaved() {
    return Boolean(this.vault) && (this.files !== this.saved || this.replaced.length > 0);
  }

  /** @param {TypedFile[]} files */
  change(files) {
    this.files = files;
    if (!this.vault) return;
    this.keepInBrowser();
    this.show(["", "saved"].includes(this.state) ? "saving" : this.state);
    this.timer = this.timer || window.setTimeout(() => this.save(), PAUSE_MS);
  }

  /** @param {TypedFile[]} files */
  remember(files) {
    if (sameFiles(files, this.starter)) return;
    this.history = [{files, time: Date.now()}, ...this.history.filter((old) => !sameFiles(old.files, files))];
    this.replaced = [files, ...this.replaced.filter((old) => !sameFiles(old, files))].slice(0, MOST_EARLIER);
  }

  /**
   * What was there can be had back.
   * @param {TypedFile[]} files
   */
  replace(files) {
    if (!sameFiles(this.files, files)) this.remember(this.files);
    this.change(files);
  }

  /** @param {boolean} keepsMine */
  settle(keepsMine) {
    if (!this.rival) return;
    const other = this.rival.files;
    this.version = this.rival.version;
    this.rival = null;
    this.remember(keepsMine ? other : this.files);
    this.change(keepsMine ? this.files : other);
  }

  /** Whether the browser had newer typing than the server. */
  async recover() {
    const typing = this.vault && await this.vault.recover().catch(() => null);
    if (!typing) return false;
    const isOther = !sameFiles(typing.files, this.files);
    const isNewer = isOther && this.files === this.saved && this.state === "";
    for (const files of [...typing.replaced || (typing.aside ? [typing.aside] : [])].reverse()) this.remember(files);
    if (isNewer) this.version = typing.base;
    else if (isOther) this.remember(typing.files);
    if (isNewer || this.isUnsaved) this.change(isNewer ? typing.files : this.files);
    else this.keepInBrowser();
    return isNewer;
  }

  keepInBrowser() {
    const typing = {base: this.version, files: this.files, replaced: this.replaced, time: Date.now()};
    if (this.vault) this.vault.keep(this.isUnsaved ? typing : null);
  }

  save(keepalive = false) {
    clearTimeout(this.timer);
    this.timer = 0;
    return (this.saving = this.saving.then(() => this.saveNow(keepalive)));
  }

  /** @param {boolean} keepalive */
  async saveNow(keepalive) {
    if (!this.isUnsaved && this.state === "saving") this.show("saved");
    if (!this.isUnsaved || this.rival) return;
    const {files, replaced} = this;
    const body = new FormData();
    body.set("base", String(this.version));
    body.set("files", JSON.stringify(files));
    body.set("replaced", JSON.stringify(replaced));
    try {
      const response = await this.send(body, keepalive);
      const answer = await response.json();
      if (response.status === 409) {
        this.rival = answer;
        return this.show("");
      }
      [this.version, this.saved] = [answer.version, files];
      this.replaced = this.replaced.filter((unsent) => !replaced.includes(unsent));
      this.keepInBrowser();
      this.show(this.isUnsaved ? "saving" : "saved");
    } catch (error) {
      const isSafe = this.vault && this.vault.works;
      this.show(error instanceof SignedOut ? "signed_out" : isSafe ? "offline" : "unsafe");
      this.timer = this.timer || window.setTimeout(() => this.save(), RETRY_MS);
    }
  }

  /** @param {string} state the key of its words */
  show(state) {
    this.state = state;
    this.onState();
  }
}
