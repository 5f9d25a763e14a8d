// What all parts of the player use of the page. Its modules are joined into one script, so no two
// may declare the same name, and each import takes one line.

/** @param {string} name */
export const part = (name) => /** @type {HTMLInputElement} */ (document.getElementById("trace-" + name));

/** @type {TraceData} */
export const trace = JSON.parse(part("data").textContent || "");

/**
 * @param {string} key
 * @param {(string | number)[]} values
 */
export const say = (key, ...values) => trace.words[key].replace(/\{(\d)\}/g, (_, at) => String(values[at]));

/**
 * Strings become text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Replaces what a pane holds. The focus stays on the control with the same `data-key`.
 * @param {Element} pane
 * @param {Node[]} children
 */
export function refill(pane, children) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const hadFocus = pane !== focused && pane.contains(focused);
  pane.replaceChildren(...children);
  if (!hadFocus) return;
  const controls = /** @type {HTMLElement[]} */ ([...pane.querySelectorAll("[data-key]")]);
  const same = controls.find((control) => control.dataset.key === focused.dataset.key);
  (same || /** @type {HTMLElement} */ (pane)).focus({preventScroll: true});
}

/**
 * Scrolls the pane, and never the page.
 * @param {HTMLElement} pane
 * @param {Element | null} element
 */
export function reveal(pane, element) {
  if (!element) return;
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  const margin = Math.min(40, outer.height / 4);
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    pane.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
  }
}
