// Requests that outlast a new sign-in, and are never sent in another person's name.

export class SignedOut extends Error {}

export class Session {
  /**
   * @param {number} owner
   * @param {string} csrf
   */
  constructor(owner, csrf) {
    this.owner = owner;
    this.csrf = csrf;
  }

  /**
   * Throws SignedOut, or another error if the server cannot be reached.
   * @param {string} url
   * @param {FormData} body
   * @param {boolean} keepalive
   */
  async post(url, body, keepalive = false) {
    const send = () => {
      body.set("csrf", this.csrf);
      return fetch(url, {method: "POST", body, keepalive});
    };
    let response = await send();
    if ((response.status === 401 || response.status === 403) && await this.renew()) {
      response = await send();
    }
    if (response.status > 500) throw new Error(response.statusText);  // a proxy's
    return response;
  }

  /** Whether the token is a new one. */
  async renew() {
    const response = await fetch("/session");
    const facts = response.redirected ? {} : await response.json();
    if (facts.owner !== this.owner) throw new SignedOut();
    const isNew = facts.csrf !== this.csrf;
    this.csrf = facts.csrf;
    return isNew;
  }
}
