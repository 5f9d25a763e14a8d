// Typing that the server does not have yet. It is encrypted with a key that only this person's pages
// get, since computers are shared.

/** @param {string} hex */
const fromHex = (hex) => Uint8Array.from(hex.match(/../g) || [], (pair) => parseInt(pair, 16));
/** @param {Uint8Array} bytes */
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

const TAB = toHex(crypto.getRandomValues(new Uint8Array(8)));

export class Vault {
  /**
   * @param {string} prefix
   * @param {string} secret
   */
  constructor(prefix, secret) {
    this.prefix = prefix;
    this.works = Boolean(crypto.subtle);  // browsers encrypt only over TLS or on localhost
    this.key = this.works
      ? crypto.subtle.importKey("raw", fromHex(secret), "AES-GCM", false, ["encrypt", "decrypt"])
      : null;
    this.last = Promise.resolve();
  }

  /**
   * In the order of the calls. Null removes this tab's entry.
   * @param {KeptTyping | null} typing
   */
  keep(typing) {
    this.last = this.last.then(async () => {
      if (!typing || !this.key) return localStorage.removeItem(this.prefix + TAB);
      const iv = crypto.getRandomValues(new Uint8Array(12));
      const plain = new TextEncoder().encode(JSON.stringify(typing));
      const sealed = await crypto.subtle.encrypt({name: "AES-GCM", iv}, await this.key, plain);
      localStorage.setItem(this.prefix + TAB, toHex(iv) + toHex(new Uint8Array(sealed)));
    }).catch(() => {
      this.works = false;  // storage is full, or turned off
    });
    return this.last;
  }

  /** Takes over the latest that another tab left. */
  async recover() {
    /** @type {[string, KeptTyping][]} */
    const found = [];
    for (const name of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))) {
      const bytes = fromHex(localStorage[name]);
      try {
        const plain = await crypto.subtle.decrypt({name: "AES-GCM", iv: bytes.slice(0, 12)},
          /** @type {CryptoKey} */ (await this.key), bytes.slice(12));
        found.push([name, JSON.parse(new TextDecoder().decode(plain))]);
      } catch {
        // It is of another course at this address.
      }
    }
    if (!found.length) return null;
    const [name, typing] = found.sort((a, b) => b[1].time - a[1].time)[0];
    await this.keep(typing);
    if (this.works && name !== this.prefix + TAB) localStorage.removeItem(name);
    return typing;
  }
}
