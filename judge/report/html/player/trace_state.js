// The program's state at any step. Playing a trace from its start takes about a millisecond, so
// nothing is kept between steps.

import {trace} from "./trace_page.js";

export const GLOBALS = -1;

/**
 * @param {TraceState} state
 * @param {number} number
 */
function takeStep(state, number) {
  for (const call of (number > 0 && state.step.ended) || []) state.variables.delete(call);
  const step = trace.steps[number];
  if (step.follows_gap) {
    state.variables.clear();
    state.objects.clear();
  }
  state.number = number;
  state.step = step;
  state.places.set(step.call, step);
  if (state.former.size) state.former.clear();
  for (const object of step.objects || []) {
    const before = state.objects.get(object.id);
    if (before && !state.former.has(object.id)) state.former.set(object.id, before);
    state.objects.set(object.id, object);
  }
  for (const [call, name, value] of step.writes || []) {
    const frame = state.variables.get(call) || new Map();
    state.variables.set(call, frame);
    if (value === null) frame.delete(name);
    else frame.set(name, value);
  }
}

/** @returns {TraceState} */
const emptyState = () => ({
  number: -1, step: trace.steps[0], stack: [], places: new Map(), variables: new Map(),
  objects: new Map(), former: new Map(),
});

/** @param {number} number */
export function stateAt(number) {
  const state = emptyState();
  for (let at = 0; at <= number; ++at) takeStep(state, at);
  for (let call = state.step.call; call >= 0; call = trace.calls[call].caller) state.stack.push(call);
  state.stack.reverse();
  return state;
}

/**
 * @param {TraceState} state
 * @param {TraceValue | undefined} value
 */
function objectsReached(state, value) {
  const reached = new Set(value ? [value] : []);
  for (const id of reached) {
    const object = state.objects.get(id);
    for (const item of object ? object.items : []) if (item[0] === "o") reached.add(item);
  }
  return reached;
}

/**
 * The steps that set a variable, or change what it reaches. In a function it is followed through
 * all calls.
 * @param {number} call
 * @param {string} name
 */
export function changesOf(call, name) {
  /** @param {number} other */
  const isSame = (other) => other === call ||
    (other !== GLOBALS && call !== GLOBALS && trace.calls[other].name === trace.calls[call].name);
  const state = emptyState();
  let holder = call;
  let reached = new Set();
  return [...trace.steps.keys()].filter((number) => {
    takeStep(state, number);
    if (state.step.call !== holder && isSame(state.step.call)) holder = state.step.call;
    const write = (state.step.writes || []).find((one) => isSame(one[0]) && one[1] === name && one[2]);
    const frame = state.variables.get(write ? write[0] : holder);
    if (!frame || (!write && ![...state.former.keys()].some((id) => reached.has(id)))) return false;
    reached = objectsReached(state, frame.get(name));
    return frame.has(name) && state.step.follows_gap !== true;
  });
}

/**
 * @param {number} file
 * @param {number} line
 */
export const runsOf = (file, line) =>
  [...trace.steps.keys()].filter((at) => trace.steps[at].line === line && trace.steps[at].file === file);
