// The calls in progress, and the variables of one of them.

import {drawNodes} from "./trace_nodes.js";
import {make, part, refill, reveal, say, trace} from "./trace_page.js";
import {GLOBALS} from "./trace_state.js";
import {shortText} from "./trace_text.js";
import {Blackboard} from "./trace_values.js";

const INNER_CALLS = 6;
const OUTER_CALLS = 2;

/** A call's first step sets its parameters. */
const parameters = new Map();
trace.steps.forEach((step) => {
  if (parameters.has(step.call)) return;
  const own = step.follows_gap ? [] : (step.writes || []).filter(([call]) => call === step.call);
  parameters.set(step.call, own.map(([, name]) => name));
});

/**
 * @param {TraceState} state
 * @param {number} call
 */
function callText(state, call) {
  const frame = state.variables.get(call) || new Map();
  /** @type {string[]} */
  const names = parameters.get(call) || [];
  const given = names.filter((name) => frame.has(name) && name !== "this" && name !== "self").map((name) => {
    const object = state.objects.get(frame.get(name));
    return object && object.kind !== "tuple" && object.kind !== "record" ? name : shortText(state, frame.get(name), 14);
  });
  const name = trace.calls[call].name;
  return name.startsWith("<") ? name : `${name}(${given.join(", ")})`;
}

/**
 * @param {TraceState} state
 * @param {number} chosen
 */
export function showCalls(state, chosen) {
  const hidden = state.stack.length - INNER_CALLS - OUTER_CALLS;
  const items = state.stack.flatMap((call, depth) => {
    if (hidden > 1 && depth >= OUTER_CALLS && depth < OUTER_CALLS + hidden) {
      return depth === OUTER_CALLS ? [make("li", "more", say("more", hidden))] : [];
    }
    const line = (state.places.get(call) || trace.calls[call]).line;
    const button = make("button", "", make("code", "", callText(state, call)), " ", make("small", "", say("line", line)));
    Object.assign(button.dataset, {key: depth, call});
    button.setAttribute("aria-pressed", String(call === chosen));
    return [make("li", "", button)];
  });
  refill(part("calls"), items);
  if (chosen === state.step.call) part("calls").scrollTop = part("calls").scrollHeight;
}

/**
 * Names of one object share a row.
 * @param {Blackboard} board
 * @param {number} call
 */
function variableRows(board, call) {
  const {state} = board;
  /** @type {Map<string, {value: TraceValue, names: string[]}>} */
  const rows = new Map();
  for (const [name, value] of state.variables.get(call) || []) {
    const object = state.objects.get(value);
    const key = object && object.kind !== "tuple" ? value : " " + name;
    rows.set(key, {value, names: [...(rows.get(key) || {names: []}).names, name]});
  }
  return [...rows.values()].map(({value, names}) => {
    const buttons = names.flatMap((name, at) => {
      const isSet = (state.step.writes || []).some((write) => write[0] === call && write[1] === name);
      const button = make("button", isSet ? "changed" : "", name);
      Object.assign(button.dataset, {key: `${call === GLOBALS} ${name}`, call, name});
      button.title = say("next_change", name);
      return at ? [" = ", button] : [button];
    });
    const drawn = board.value(value, names[0]);
    const tags = board.nodeNames.get(value);
    if (tags) tags.push(...names.slice(1));
    const isPlain = !drawn.matches(".strip, .matrix");
    const row = make("div", isPlain ? "variable plain" : "variable", make("dt", "", ...buttons),
      make("dd", "", drawn, callersName(state, call, value)));
    if (isPlain && row.querySelector("dt .changed")) drawn.classList.add("changed");
    return row;
  });
}

/**
 * An object that was passed in is the caller's own.
 * @param {TraceState} state
 * @param {number} call
 * @param {TraceValue} value
 */
function callersName(state, call, value) {
  const isShared = call !== GLOBALS && (state.objects.get(value) || {kind: "tuple"}).kind !== "tuple";
  for (const caller of isShared ? state.stack.slice(0, state.stack.indexOf(call)) : []) {
    for (const [name, held] of state.variables.get(caller) || []) {
      if (held === value) return make("span", "twin", say("callers", name, trace.calls[caller].name));
    }
  }
  return "";
}

/**
 * @param {TraceState} state
 * @param {number} call
 */
export function showVariables(state, call) {
  const pane = part("variables");
  const board = new Blackboard(state);
  const groups = [call, GLOBALS].flatMap((scope) => {
    const rows = variableRows(board, scope);
    const title = scope === GLOBALS ? say("globals") : trace.calls[scope].name;
    return rows.length ? [make("h3", "", title), make("dl", "", ...rows)] : [];
  });
  const nodes = board.nodeNames.size ? [drawNodes(state, board.nodeNames, pane.clientWidth)] : [];
  refill(pane, groups.length ? [...nodes, ...groups] : [make("p", "more", say("no_variables"))]);
  reveal(pane, pane.querySelector("dd .changed"));
}
