// The player's controls. All else is drawn anew from the number of the step.

import {BoardView} from "./trace_board.js";
import {part, say, trace} from "./trace_page.js";
import {showEvents, showSource, showStreams} from "./trace_source.js";
import {changesOf, runsOf, stateAt} from "./trace_state.js";
import {showCalls, showVariables} from "./trace_variables.js";

const MOST_FRAMES_A_SECOND = 20;
const lastStep = trace.steps.length - 1;
const boardView = trace.board && new BoardView(trace.board, () => goTo(current));
let current = 0;
let playing = 0;
let addressTimer = 0;

/**
 * @param {number} number
 * @param {number} [call] whose variables are shown, if not the innermost
 */
function goTo(number, call) {
  current = Math.max(0, Math.min(lastStep, number));
  const state = stateAt(current);
  const chosen = call === undefined ? state.step.call : call;
  part("scrub").value = String(current + 1);
  part("scrub").setAttribute("aria-valuetext", say("step_of", current + 1, lastStep + 1));
  part("count").textContent = `${current + 1} / ${lastStep + 1}`;
  showEvents(state);
  showCalls(state, chosen);
  if (boardView) boardView.show(current);
  showSource(state, chosen);
  showVariables(state, chosen);
  showStreams(state);
  // Browsers refuse to change the address many times a second.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", "#step=" + (current + 1)), 300);
}

/** @param {boolean} plays */
function setPlaying(plays) {
  clearInterval(playing);
  playing = 0;
  part("play").classList.toggle("playing", plays);
  part("play").setAttribute("aria-label", say(plays ? "pause" : "play"));
  part("events").setAttribute("aria-live", plays ? "off" : "polite");
  if (!plays) return;
  const speed = Number(part("speed").value);
  const stride = Math.ceil(speed / MOST_FRAMES_A_SECOND);
  if (current === lastStep) goTo(0);
  playing = setInterval(() => {
    goTo(current + stride);
    if (current === lastStep) setPlaying(false);
  }, 1000 * stride / speed);
}

/** @param {number} number */
function stopAt(number) {
  setPlaying(false);
  goTo(number);
}

/**
 * To the next of these steps, or to the one before. It says so if there is none.
 * @param {number[]} steps
 * @param {boolean} goesBack
 */
function jumpAmong(steps, goesBack) {
  const found = goesBack ? steps.filter((step) => step < current).pop() : steps.find((step) => step > current);
  const wrapped = found === undefined ? steps[goesBack ? steps.length - 1 : 0] : found;
  stopAt(wrapped === undefined ? current : wrapped);
  if (found === undefined) part("events").append(Object.assign(document.createElement("em"), {textContent: say(goesBack ? "none_before" : "none_after")}));
}

/** @param {MouseEvent} event */
function onPlayerClick(event) {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button) return;
  // After a click with the mouse, Space is to play and not to press that button again.
  if (event.detail && !button.dataset.line) button.blur();
  const {step, move, file, line, call, name} = button.dataset;
  if (step) {
    stopAt(Number(step) - 1);
    part("events").scrollIntoView({block: "nearest"});
  } else if (move) {
    stopAt(current + Number(move));
  } else if (line) {
    jumpAmong(runsOf(Number(file), Number(line)), event.shiftKey);
  } else if (name) {
    jumpAmong(changesOf(Number(call), name), event.shiftKey);
  } else if (call) {
    setPlaying(false);
    goTo(current, Number(call));
  }
}

/** @param {KeyboardEvent} event */
function onPlayerKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.altKey || event.metaKey || target.matches("select, textarea, input:not([type=range], [type=checkbox])")) return;
  const stride = event.shiftKey ? 10 : 1;
  const step = new Map([["ArrowLeft", current - stride], ["ArrowRight", current + stride], ["Home", 0], ["End", lastStep]]).get(event.key);
  if (step !== undefined) stopAt(step);
  else if (event.key === " " && !target.matches("button, summary, [type=checkbox]")) setPlaying(!playing);
  else return;
  event.preventDefault();
}

function followAddress() {
  const asked = /^#step=(\d+)$/.exec(location.hash);
  stopAt(asked ? Number(asked[1]) - 1 : current);
}

part("player").hidden = false;
part("page").addEventListener("click", onPlayerClick);
part("play").addEventListener("click", () => setPlaying(!playing));
part("speed").addEventListener("change", () => setPlaying(playing !== 0));
part("scrub").addEventListener("input", () => stopAt(Number(part("scrub").value) - 1));
document.addEventListener("keydown", onPlayerKey);
window.addEventListener("hashchange", followAddress);
followAddress();
