// Values as on a blackboard.

import {make, say, trace} from "./trace_page.js";
import {isNode, nodeText} from "./trace_nodes.js";
import {lastComma, scalarText, shortText} from "./trace_text.js";

const LEAST_RUN_TO_FOLD = 8;
const MOST_ITEMS = 120;
const MOST_LEVELS = 5;
const MOST_VALUES = 4000;

/**
 * How many of a list's items come before the run of equal ones at its end, if that is long. A C
 * array is seldom full.
 * @param {string[]} items
 * @param {number} least
 */
function usedLength(items, least) {
  let used = items.length;
  while (used > 0 && items[used - 1] === items[items.length - 1]) --used;
  used = Math.max(used, least);
  return items.length - used >= LEAST_RUN_TO_FOLD ? used : items.length;
}

/**
 * @param {string} label
 * @param {Node | string} content
 * @param {boolean} isChanged
 */
const labelledBox = (label, content, isChanged) =>
  make("span", "item", make("span", "index", label), make("span", isChanged ? "box changed" : "box", content));

/** @param {number} count */
const moreItems = (count) => (count > 0 ? [make("span", "more", say("more", count))] : []);

// One drawing of the variables, in which an object is shown once and from then on named.
export class Blackboard {
  /** @param {TraceState} state */
  constructor(state) {
    this.state = state;
    /** @type {Map<TraceValue, string>} */
    this.shown = new Map();
    /** @type {Map<TraceValue, string[]>} */
    this.nodeNames = new Map();
    this.room = MOST_VALUES;
  }

  /**
   * @param {TraceValue} value
   * @param {string} name by which it is reached; empty if it has none, as in a set
   * @param {number} level
   * @returns {HTMLElement}
   */
  value(value, name, level = 0) {
    const object = this.state.objects.get(value);
    --this.room;
    if (!object) return this.scalar(value, level);
    if (isNode(object)) {
      if (name) this.nodeNames.set(value, [...(this.nodeNames.get(value) || []), name]);
      return make("span", "", (name ? "→ " : "") + (nodeText(this.state, object) || object.type));
    }
    const twin = this.twinOf(object, name);
    if (twin) return twin;
    if (level === MOST_LEVELS || this.room < 0) return make("span", "", shortText(this.state, value, 24));
    const isSmall = object.size <= 4 && object.items.every((item) => item[0] !== "o");
    if (object.kind === "record" || object.kind === "tuple" || (level > 0 && isSmall && object.kind === "list")) {
      return this.record(object, name, level);
    }
    if (object.size === 0) return make("span", "more", say("empty"));
    if (object.kind === "map") return this.map(object, name, level);
    return this.matrix(object, name, level) || this.sequence(object, name, level);
  }

  /**
   * @param {TraceValue} value
   * @param {number} level
   */
  scalar(value, level) {
    if (value === "u") {
      const mark = make("span", "unset", level ? "?" : say("unset"));
      Object.assign(mark, {title: say("unset"), role: "img", ariaLabel: say("unset")});
      return mark;
    }
    return make("span", "kind-" + (value === "bfalse" ? "z" : value[0]), scalarText(value));
  }

  /**
   * A tuple cannot change, so it does not matter whether two are one.
   * @param {TraceObject} object
   * @param {string} name
   */
  twinOf(object, name) {
    const first = this.shown.get(object.id);
    if (object.kind === "tuple" || !name) return null;
    if (!first) this.shown.set(object.id, name);
    return first ? make("span", "twin", say("same_as", first)) : null;
  }

  /**
   * @param {TraceObject} object
   * @param {number} at
   */
  isChanged(object, at) {
    const former = this.state.former.get(object.id);
    if (!former) return false;
    const item = object.items[at];
    if (object.kind === "map") {
      return !former.items.some((key, place) => place % 2 === 0 && key === object.items[at - 1] && former.items[place + 1] === item);
    }
    const hasMoved = object.kind === "set" || (former.size !== object.size && object.kind !== "record");
    if (!hasMoved) return former.items[at] !== item;
    // In C++ the items of a collection stay in place while their values move.
    /** @param {TraceValue[]} items */
    const count = (items) => items.filter((other) => other === item).length;
    return count(object.items.slice(0, at + 1)) > count(former.items);
  }

  /**
   * @param {TraceObject} object
   * @param {string} name
   * @param {number} level
   */
  record(object, name, level) {
    /** @param {number} at */
    const field = (at) => this.value(object.items[at],
      name && (object.names.length ? `${name}.${object.names[at]}` : `${name}[${at}]`), level + 1);
    if (level === 0 && object.names.length) {
      return make("span", "strip", ...object.names.map((label, at) => labelledBox(label, field(at), this.isChanged(object, at))));
    }
    const [open, close] = object.kind === "list" ? "[]" : object.names.length ? "{}" : "()";
    const hasLabels = object.names.length > 2;
    return make("span", "inline", open, ...[...object.items.keys()].flatMap((at) => [
      at ? ", " : "", hasLabels ? make("span", "index", object.names[at] + " ") : "",
      make("span", this.isChanged(object, at) ? "changed" : "", field(at)),
    ]), object.items.length < object.size ? ", …" : lastComma(object), close);
  }

  /**
   * @param {TraceObject} object
   * @param {string} name
   * @param {number} level
   */
  map(object, name, level) {
    const count = Math.min(object.items.length / 2, MOST_ITEMS);
    const boxes = Array.from({length: count}, (_, at) => {
      const key = shortText(this.state, object.items[2 * at], 24);
      const content = this.value(object.items[2 * at + 1], name && `${name}[${key}]`, level + 1);
      return make("span", this.isChanged(object, 2 * at + 1) ? "entry changed" : "entry", make("b", "", key), ": ", content);
    });
    return make("span", "strip loose", ...boxes, ...moreItems(object.size - count));
  }

  /**
   * @param {TraceObject} object
   * @param {string} name
   * @param {number} level
   */
  sequence(object, name, level) {
    const {kind, items} = object;
    const texts = items.map((item) => (item[0] === "o" ? shortText(this.state, item, 400) : item));
    const lastChanged = items.map((_, at) => this.isChanged(object, at)).lastIndexOf(true);
    const used = kind === "list" ? usedLength(texts, Math.max(lastChanged + 1, 0)) : items.length;
    const boxes = items.slice(0, Math.min(used, MOST_ITEMS)).map((item, at) => {
      const end = kind === "queue" && at === 0 ? "front" : kind === "stack" && at === object.size - 1 ? "top" : "";
      const content = this.value(item, kind === "list" && name ? `${name}[${at}]` : "", level + 1);
      const box = kind === "set" ? make("span", this.isChanged(object, at) ? "entry changed" : "entry", content)
        : labelledBox(kind === "list" ? String(at) : end && say(end), content, this.isChanged(object, at));
      box.classList.toggle("end", end !== "");
      return box;
    });
    let count = boxes.length;
    if (count === used && used < items.length) {
      boxes.push(labelledBox(`${used}…${items.length - 1}`, this.value(items[used], "", level + 1), false));
      boxes[used].classList.add("folded");
      count = items.length;
    }
    return make("span", kind === "set" ? "strip loose" : "strip", ...boxes, ...moreItems(object.size - count));
  }

  /**
   * Null unless it is a list of lists.
   * @param {TraceObject} object
   * @param {string} name
   * @param {number} level
   */
  matrix(object, name, level) {
    const rows = object.items.flatMap((item) => this.state.objects.get(item) || []);
    if (object.kind !== "list" || rows.length < object.items.length || !rows.length || rows.some((row) => row.kind !== "list")) {
      return null;
    }
    const texts = rows.map((row) => row.items.map((item) => (item[0] === "o" ? shortText(this.state, item, 60) : item)));
    const grid = trace.board || {rows: 2, cols: 3, origin: 0};
    const height = Math.min(MOST_ITEMS, usedLength(texts.map(String), grid.rows + grid.origin));
    const width = Math.min(MOST_ITEMS, Math.max(...texts.slice(0, height).map((row) => usedLength(row, grid.cols + grid.origin))));
    const columns = [...Array(width).keys()];
    const lines = rows.slice(0, height).map((row, at) => {
      const rowName = name && `${name}[${at}]`;
      const twin = this.twinOf(row, rowName);
      const cells = columns.slice(0, row.items.length).map((col) => make("td", this.isChanged(row, col) ? "changed" : "",
        this.value(row.items[col], rowName && `${rowName}[${col}]`, level + 1)));
      return make("tr", "", Object.assign(make("th", this.isChanged(object, at) ? "changed" : "", String(at)), {scope: "row"}), ...cells,
        ...(row.size > cells.length || twin ? [make("td", "more", row.size > cells.length ? "… " : "", twin || "")] : []));
    });
    const header = make("tr", "", make("th", ""), ...columns.map((col) => Object.assign(make("th", "", String(col)), {scope: "col"})));
    const isCut = height < object.size || rows.some((row) => row.size > width);
    return make("div", "matrix", make("table", "", header, ...lines),
      isCut ? make("span", "more", say("corner", object.size, rows[0].size)) : "");
  }
}
