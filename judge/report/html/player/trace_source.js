// The source with its current line, what that line did, and the input and output so far.

import {make, part, reveal, say, trace} from "./trace_page.js";

const linesRun = new Set(trace.steps.map((step) => `${step.file} ${step.line}`));

const listings = trace.files.map(({lines}, file) => make("div", "rows", ...lines.map((text, at) => {
  const isRun = linesRun.has(`${file} ${at + 1}`);
  const code = make("span", "code", text);
  // A long line goes on further in than it started.
  code.style.setProperty("--hang", Math.min(24, 2 + text.replace(/\t/g, "    ").search(/\S|$/)) + "ch");
  const row = make(isRun ? "button" : "div", "code-line", make("span", "number", String(at + 1)), code);
  if (isRun) Object.assign(row, {tabIndex: -1, title: say("next_run", at + 1)});
  if (isRun) Object.assign(row.dataset, {file, line: at + 1});
  return row;
})));

const outcomes = make("span", "outcomes");

const wrongPart = {start: trace.first_wrong || 0, stop: 0};
if (trace.first_wrong !== null) {
  const [wrong] = trace.output.slice(wrongPart.start).match(trace.is_line_wrong ? /^.+|^\n/ : /^[^]/u) || [""];
  wrongPart.stop = wrongPart.start + wrong.length;
}

/** The lines are one stop for Tab, and the arrows move among them. */
part("source").addEventListener("keydown", (event) => {
  const lines = [...part("source").querySelectorAll("button")];
  const move = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
  const next = lines[lines.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + move];
  if (!move || !next) return;
  event.preventDefault();
  next.focus();
});

/**
 * @param {TraceState} state
 * @param {number} call whose line is to be in sight
 */
export function showSource(state, call) {
  const pane = part("source");
  const {file, line} = state.places.get(call) || trace.calls[call];
  if (pane.firstChild !== listings[file]) pane.replaceChildren(listings[file]);
  part("file").textContent = trace.files[file].name;
  for (const row of pane.querySelectorAll(".current, .waiting")) {
    row.classList.remove("current", "waiting");
    row.removeAttribute("aria-current");
    row.setAttribute("tabindex", "-1");
  }
  for (const caller of state.stack.slice(0, -1)) {
    const place = state.places.get(caller) || trace.calls[caller];
    if (place.file === file) listings[file].children[place.line - 1].classList.add("waiting");
  }
  const row = listings[file].children[line - 1];
  row.classList.add("current");
  row.setAttribute("aria-current", "step");
  row.setAttribute("tabindex", "0");
  const conditions = (call === state.step.call && state.step.conditions) || [];
  outcomes.replaceChildren(...conditions.slice(-1).map((holds) => make("span", String(holds), holds ? "✓" : "✗")));
  row.prepend(outcomes);
  reveal(pane, row);
}

/** @param {TraceState} state */
export function showEvents({step, number}) {
  part("events").replaceChildren(make("span", "unseen", say("step_of", number + 1, trace.steps.length)),
    make("b", "", say("line", step.line)), ...(step.events || []).map(([look, text]) => make("span", look, text)));
}

/** @param {TraceState} state */
export function showStreams({step, number}) {
  const before = trace.steps[number - 1] || {read: 0, written: 0};
  const read = Math.min(before.read, step.read);
  const fresh = make("span", "changed", trace.input.slice(read, step.read));
  part("input").replaceChildren(trace.input.slice(0, read), fresh, make("span", "unread", trace.input.slice(step.read)));
  reveal(part("input"), fresh);

  /** @type {(from: number, to: number) => (Node | string)[]} */
  const printed = (from, to) => {
    const [start, stop] = [Math.max(from, wrongPart.start), Math.min(to, wrongPart.stop)];
    if (start >= stop) return [trace.output.slice(from, to)];
    const mark = make("mark", "", trace.output.slice(start, stop).replace("\n", "↵\n"));
    mark.title = say(trace.is_line_wrong ? "rejected" : "wrong_letter");
    return [trace.output.slice(from, start), mark, trace.output.slice(stop, to)];
  };
  const end = make("span", "");
  part("output").replaceChildren(...printed(0, before.written), make("span", "changed", ...printed(before.written, step.written)), end);
  reveal(part("output"), end);
  if (part("expected")) part("expected").scrollTop = part("output").scrollTop;
}
