// A value on one line, as its language would write it.

import {trace} from "./trace_page.js";

const NULLS = new Map([["python", "None"], ["java", "null"]]);
const BRACKETS = {list: "[]", queue: "[]", stack: "[]", tuple: "()", set: "{}", map: "{}", record: "{}"};

/** @param {TraceValue} value */
export function scalarText(value) {
  const text = value.slice(1);
  const isPython = trace.language === "python";
  switch (value[0]) {
    case "s": return isPython ? `'${text}'` : `"${text}"`;
    case "c": return `'${text}'`;
    case "b": return isPython ? text.charAt(0).toUpperCase() + text.slice(1) : text;
    case "z": return NULLS.get(trace.language) || "NULL";
    case "u": return "?";
    case "p": return "→ " + text;
    case "o": return "…";
    default: return text;
  }
}

/**
 * @param {TraceState} state
 * @param {TraceValue} value
 * @param {number} room in characters, roughly
 * @returns {string}
 */
export function shortText(state, value, room) {
  const object = state.objects.get(value);
  if (!object) {
    const whole = scalarText(value);
    return value[0] !== "n" && whole.length > room + 8 ? whole.slice(0, room + 4) + "…" : whole;
  }
  const [open, close] = BRACKETS[object.kind];
  let text = "";
  let at = 0;
  for (; at < object.items.length && text.length < room - 2; ++at) {
    const joint = object.kind === "map" && at % 2 ? ": " : ", ";
    text += (at ? joint : "") + shortText(state, object.items[at], (room - text.length) / 2);
  }
  return open + text + (at < object.items.length || at < object.size ? "…" : lastComma(object)) + close;
}

/**
 * In Python, (1) is a number.
 * @param {TraceObject} object
 */
export const lastComma = (object) => (trace.language === "python" && object.kind === "tuple" && object.size === 1 ? "," : "");
