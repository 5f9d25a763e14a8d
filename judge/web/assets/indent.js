// Enter and Tab indent as the file already does: in Python, a mixture is an error or another program.

const TAB_SIZE = 4;

/** @param {string} line */
const indentOf = (line) => line.slice(0, line.search(/[^ \t]|$/));

/**
 * One step: that of the nearest block above the cursor, or else of the first below.
 * @param {EditorView} view
 */
function stepAtCursor(view) {
  const lines = view.getValue().split("\n");
  const cursor = view.getCursor("from").line;
  if (indentOf(lines[cursor]).startsWith("\t")) return "\t";
  let step = "";
  let opener = null;
  for (const [number, line] of lines.entries()) {
    if (step && number > cursor) break;
    if (/^\s*(#|\/\/|\/?\*|$)/.test(line)) continue;
    const indent = indentOf(line);
    if (opener !== null && indent.length > opener.length && indent.startsWith(opener)) step = indent.slice(opener.length);
    opener = /[:{]\s*(#.*|\/\/.*)?$/.test(line) ? indent : null;
  }
  return step.includes("\t") ? "\t" : step || " ".repeat(TAB_SIZE);
}

/**
 * Makes CodeMirror's own commands indent by the file's step, and returns that.
 * @param {EditorView} view
 */
export function adoptStep(view) {
  const step = stepAtCursor(view);
  view.setOption("indentWithTabs", step === "\t");
  view.setOption("indentUnit", step === "\t" ? TAB_SIZE : step.length);
  return step;
}

/**
 * The Python statement that the cursor ends, without comments and what its strings hold.
 * @param {EditorView} view
 */
function statementAtCursor(view) {
  const cursor = view.getCursor("from");
  let line = cursor.line + 1;
  let code = "";
  let depth = 0;
  do {
    const tokens = view.getLineTokens(--line, true).filter(({start}) => line < cursor.line || start < cursor.ch);
    const part = tokens.map(({type, string}) => /string/.test(type || "") ? "''" : type === "comment" ? "" : string).join("");
    depth += part.split(/[([{]/).length - part.split(/[)\]}]/).length;
    code = part + code;
  } while (line > 0 && (depth < 0 || view.getLine(line - 1).endsWith("\\")));
  return {line, code: code.trim(), isOpen: depth > 0};
}

/**
 * CodeMirror's own rule assumes that all blocks of a file have one step.
 * @param {EditorView} view
 * @param {string} step
 */
function nextPythonIndent(view, step) {
  const cursor = view.getCursor("from");
  const {line, code, isOpen} = statementAtCursor(view);
  const indent = indentOf(view.getLine(line).slice(0, line === cursor.line ? cursor.ch : undefined));
  if (isOpen || code.endsWith(":")) return indent + step;
  const endsBlock = /^(return|pass)\b/.test(code) && !code.endsWith("\\");
  for (let above = line - 1; endsBlock && above >= 0; --above) {
    const text = view.getLine(above);
    if (/^\s*[^#\s]/.test(text) && indentOf(text).length < indent.length) return indentOf(text);
  }
  return indent;
}

/**
 * @param {EditorView} view
 * @param {boolean} isPython
 */
export function breakLine(view, isPython) {
  const step = adoptStep(view);
  if (!isPython) return view.execCommand("newlineAndIndent");
  const [from, to] = [view.getCursor("from"), view.getCursor("to")];
  const isInIndent = !view.getLine(from.line).slice(0, from.ch).trim();
  // Within a line's indentation, the rest of it moves down too. Elsewhere, blanks would add to it.
  const blanks = isInIndent ? 0 : indentOf(view.getLine(to.line).slice(to.ch)).length;
  const indent = nextPythonIndent(view, step);
  view.setSelection(from, {line: to.line, ch: to.ch + blanks});
  view.replaceSelection("\n" + indent, "end", "+input");
}

/** @param {EditorView} view */
export function insertStep(view) {
  const step = adoptStep(view);
  if (view.somethingSelected()) view.execCommand("indentMore");
  else view.replaceSelection(step === "\t" ? step : step.slice(view.getCursor("from").ch % step.length), "end", "+input");
}
