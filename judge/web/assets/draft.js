// One language's draft, and keeping the server's copy up with it.

import {SignedOut} from "./session.js";

const PAUSE_MS = 500;
const RETRY_MS = 2000;

/**
 * @param {TypedFile[]} one
 * @param {TypedFile[]} other
 */
export const sameFiles = (one, other) => one.length === other.length &&
  one.every((file, i) => file.name === other[i].name && file.text === other[i].text);

export class Draft {
  /**
   * @param {LanguageData} data
   * @param {import("./vault.js").Vault | null} vault null if nothing is to be saved
   * @param {(body: FormData, keepalive: boolean) => Promise<Response>} send
   * @param {() => void} onState
   */
  constructor(data, vault, send, onState) {
    this.starter = data.starter;
    this.version = data.version;
    this.files = this.saved = data.files.length ? data.files : data.starter;
    this.aside = this.savedAside = data.aside;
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
    return Boolean(this.vault) && (this.files !== this.saved || this.aside !== this.savedAside);
  }

  /** @param {TypedFile[]} files */
  change(files) {
    this.files = files;
    if (!this.vault) return;
    this.keepInBrowser();
    this.show(["", "saved"].includes(this.state) ? "saving" : this.state);
    this.timer = this.timer || window.setTimeout(() => this.save(), PAUSE_MS);
  }

  /**
   * What was there can be had back.
   * @param {TypedFile[]} files
   */
  replace(files) {
    if (!sameFiles(this.files, this.starter) && !sameFiles(this.files, files)) this.aside = this.files;
    this.change(files);
  }

  /** @param {boolean} keepsMine */
  settle(keepsMine) {
    if (!this.rival) return;
    const other = this.rival.files;
    this.version = this.rival.version;
    this.rival = null;
    this.aside = keepsMine ? other : this.files;
    this.change(keepsMine ? this.files : other);
  }

  /** Whether the browser had newer typing than the server. */
  async recover() {
    const typing = this.vault && await this.vault.recover().catch(() => null);
    if (!typing || this.isUnsaved || sameFiles(typing.files, this.files)) {
      this.keepInBrowser();
      return false;
    }
    this.version = typing.base;
    this.aside = typing.aside || this.aside;
    this.change(typing.files);
    return true;
  }

  keepInBrowser() {
    const aside = this.aside !== this.savedAside ? this.aside : null;
    const typing = {base: this.version, files: this.files, aside, time: Date.now()};
    if (this.vault) this.vault.keep(this.isUnsaved ? typing : null);
  }

  save(keepalive = false) {
    clearTimeout(this.timer);
    this.timer = 0;
    return (this.saving = this.saving.then(() => this.saveNow(keepalive)));
  }

  /** @param {boolean} keepalive */
  async saveNow(keepalive) {
    if (!this.isUnsaved || this.rival) return;
    const {files, aside} = this;
    const body = new FormData();
    body.set("base", String(this.version));
    body.set("files", JSON.stringify(files));
    if (aside !== this.savedAside) body.set("aside", JSON.stringify(aside));
    try {
      const response = await this.send(body, keepalive);
      const answer = await response.json();
      if (response.status === 409) {
        this.rival = answer;
        return this.show("");
      }
      [this.version, this.saved, this.savedAside] = [answer.version, files, aside];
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
