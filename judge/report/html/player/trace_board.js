// The input's grid, with the program's tables and cells on it.

import {draw, make, part, say} from "./trace_page.js";

const CELL = 48;
const RULER = 20;
const MOST_SYMBOLS_TO_SHADE = 6;
const MOST_CELLS_TOLD = 12;
const LAYER_COLOURS = 4;

/**
 * A table's entries are the cells that hold a text.
 * @param {BoardLayer} layer
 * @param {number} number of the step
 */
function entriesAt(layer, number) {
  /** @type {BoardEntry[]} */
  const entries = [];
  /** @type {Map<number, BoardEntry>} */
  const table = new Map();
  for (const change of layer.changes) {
    if (change.step > number) break;
    entries.length = change.kept;
    for (const entry of change.entries) {
      if (layer.kind !== "table") entries.push(entry);
      else if (entry.text) table.set(entry.cell, entry);
      else table.delete(entry.cell);
    }
  }
  return layer.kind === "table" ? [...table.values()] : entries;
}

/** @param {BoardLayer} layer */
const allEntries = (layer) => layer.changes.flatMap((change) => change.entries);

const ARROWS = new Map([["-1,0", "↑"], ["1,0", "↓"], ["0,-1", "←"], ["0,1", "→"], ["0,0", "•"]]);

/**
 * If a cell holds the row and column of its neighbour, as in a table of parents.
 * @param {TraceBoard} board
 * @param {BoardEntry} entry
 */
function arrowTo({cols, origin}, {cell, text = ""}) {
  const [row, col] = text.split(",").map((number) => Number(number) - origin);
  return ARROWS.get(`${row - Math.floor(cell / cols)},${col - cell % cols}`);
}

/**
 * Of a grid's two commonest symbols, the one that the program marks less is drawn dark.
 * @param {TraceBoard} board
 */
function darkSymbol(board) {
  /** @type {Map<string, number[]>} */
  const cellsOf = new Map(board.cells.map((symbol) => [symbol, []]));
  board.cells.forEach((symbol, cell) => (cellsOf.get(symbol) || []).push(cell));
  const marked = new Set(board.layers.filter((layer) => layer.kind !== "cell").flatMap(allEntries).map((entry) => entry.cell));
  const common = [...cellsOf].filter(([symbol, cells]) => cells.length > 1 || !/[a-z]/i.test(symbol))
    .sort(([, one], [, other]) => other.length - one.length).slice(0, 2);
  if (cellsOf.size > MOST_SYMBOLS_TO_SHADE || common.length < 2) return null;
  const [first, second] = common.map(([, cells]) => cells.filter((cell) => marked.has(cell)).length / cells.length);
  return common[first < second || (first === second && "0. ".includes(common[1][0])) ? 0 : 1][0];
}

export class BoardView {
  /**
   * @param {TraceBoard} board
   * @param {() => void} redraw
   */
  constructor(board, redraw) {
    this.board = board;
    this.marks = draw("g", {});
    const dark = darkSymbol(board);
    this.isDark = board.cells.map((symbol) => symbol === dark);
    let colours = 0;
    this.layers = board.layers.map((layer) => {
      const texts = new Set(allEntries(layer).flatMap((entry) => entry.text || []));
      const numbers = [...texts].map(Number).filter((number) => Math.abs(number) < 1e6);
      const hasValues = layer.kind === "table" && (texts.size > 1 || !/^(true|1|)$/.test([...texts].join("")));
      const isArea = layer.kind === "table" || layer.kind === "set";
      const look = layer.kind === "cell" ? "named" : isArea ? "area" : "colour-" + (colours++ % LAYER_COLOURS);
      const box = Object.assign(document.createElement("input"), {type: "checkbox", checked: true, onchange: redraw});
      const points = texts.size > 1 && allEntries(layer).every((entry) => !entry.text || arrowTo(board, entry));
      return {layer, hasValues, points, look, box, count: make("small", ""), told: make("span", "unseen"),
        least: Math.min(...numbers), most: Math.max(...numbers)};
    });
    part("legend").append(...this.layers.map(({layer, look, box, count, told}) =>
      make("label", look, box, make("i", "swatch " + layer.kind), make("code", "", layer.name + (layer.kind === "calls" ? "()" : "")), count, told)));
    const [width, height] = [RULER + board.cols * CELL + 2, RULER + board.rows * CELL + 2];
    part("board").append(draw("svg", {
      viewBox: `0 0 ${width} ${height}`, width: 1.6 * width, role: "img", "aria-label": say("grid", board.rows, board.cols),
    }, ...this.ground(), this.marks));
  }

  /** @param {number} cell */
  middle(cell) {
    return {x: RULER + (cell % this.board.cols + 0.5) * CELL, y: RULER + (Math.floor(cell / this.board.cols) + 0.5) * CELL};
  }

  /**
   * @param {number} cell
   * @param {string} look
   * @param {number} inset
   */
  square(cell, look, inset) {
    const {x, y} = this.middle(cell);
    const side = CELL - 2 * inset;
    return draw("rect", {class: look, x: x - side / 2, y: y - side / 2, width: side, height: side, rx: inset ? 5 : 0});
  }

  ground() {
    const {rows, cols, origin, cells} = this.board;
    // The usual symbol of the light cells goes without saying.
    const light = cells.filter((symbol, cell) => !this.isDark[cell] && !/[a-z]/i.test(symbol));
    const isMaze = this.isDark.includes(true) || new Set(cells).size === 1;
    const usual = isMaze && new Set(light).size === 1 ? light[0] : null;
    return [
      ...Array.from({length: cols}, (_, col) => draw("text", {class: "ruler", x: this.middle(col).x, y: RULER / 2}, String(col + origin))),
      ...Array.from({length: rows}, (_, row) => draw("text", {class: "ruler", x: RULER / 2 - 1, y: this.middle(row * cols).y}, String(row + origin))),
      ...cells.flatMap((symbol, cell) => {
        const {x, y} = this.middle(cell);
        const look = this.isDark[cell] ? " dark" : "";
        if (symbol === usual) return [this.square(cell, "ground", 0)];
        return [this.square(cell, "ground" + look, 0),
          draw("text", {class: "symbol" + look, x: x - CELL / 2 + 5, y: y + CELL / 2 - 10}, symbol.slice(0, 6))];
      }),
    ];
  }

  /**
   * @param {number} cell
   * @param {string} text
   * @param {string} look
   */
  badge(cell, text, look) {
    const {x, y} = this.middle(cell);
    const width = 8 + 7 * text.length;
    return draw("g", {class: "badge " + look},
      draw("rect", {x: x + CELL / 2 - width, y: y - CELL / 2, width, height: 15, rx: 7}),
      draw("text", {x: x + CELL / 2 - width / 2, y: y - CELL / 2 + 8}, text));
  }

  /**
   * Neighbours are joined, so that a path looks like one.
   * @param {number[]} cells
   * @param {string} look
   */
  trail(cells, look) {
    const points = cells.map((cell) => this.middle(cell));
    const moves = points.map(({x, y}, at) =>
      `${at && Math.abs(x - points[at - 1].x) + Math.abs(y - points[at - 1].y) === CELL ? "L" : "M"}${x} ${y}h0`);
    return draw("path", {class: "trail " + look, d: moves.join("")});
  }

  /** @param {number} number of the step */
  show(number) {
    /** @type {Record<string, Element[]>} */
    const drawn = {washes: [], lines: [], texts: [], badges: []};
    const washed = new Set();
    const written = new Set();
    // Values first, since a cell has room for only one.
    for (const shown of [...this.layers].sort((one, other) => Number(other.hasValues) - Number(one.hasValues))) {
      const {layer, look} = shown;
      const all = entriesAt(layer, number);
      const entries = all.filter((entry) => entry.cell >= 0);
      const cells = entries.map((entry) => entry.cell);
      this.describe(shown, all);
      if (!shown.box.checked) continue;
      if (look === "area") {
        for (const {cell, text = ""} of entries) {
          const share = (Number(text) - shown.least) / (shown.most - shown.least);
          const wash = this.square(cell, "wash", 1);
          if (shown.hasValues && share >= 0 && share <= 1) wash.setAttribute("fill-opacity", String(0.75 - 0.55 * share));
          if (!washed.has(cell)) drawn.washes.push(wash);
          washed.add(cell);
          if (!shown.hasValues || written.has(cell)) continue;
          written.add(cell);
          if (shown.points) {
            drawn.texts.push(draw("text", {...this.middle(cell), class: "held", "font-size": 24}, arrowTo(this.board, {cell, text}) || ""));
            continue;
          }
          const cut = text.length > 8 ? text.slice(0, 7) + "…" : text;
          drawn.texts.push(draw("text", {...this.middle(cell), class: this.isDark[cell] ? "held dark" : "held", "font-size": Math.min(20, 62 / cut.length)}, cut));
        }
        const changed = layer.changes.filter((change) => change.step === number).flatMap((change) => change.entries);
        if (changed.length === 1 && changed[0].cell >= 0) drawn.lines.push(this.square(changed[0].cell, "flash", 2));
      } else if (layer.kind === "cell") {
        drawn.badges.push(...cells.map((cell) => this.square(cell, "named", 1)));
      } else if (layer.kind === "queue") {
        for (const cell of new Set(cells)) {
          drawn.lines.push(this.square(cell, "ring " + look, 4));
          drawn.badges.push(this.badge(cell, String(all.findIndex((entry) => entry.cell === cell) + 1), look));
        }
      } else if (cells.length) {
        drawn.lines.push(this.trail(cells, `${look} ${layer.kind}`));
        if (all[all.length - 1].cell >= 0) drawn.lines.push(this.square(cells[cells.length - 1], "ring " + look, 6));
      }
      if (layer.kind === "set") drawn.badges.push(...this.repeats(cells));
    }
    this.marks.replaceChildren(...Object.values(drawn).flat());
  }

  /** @param {number[]} cells */
  repeats(cells) {
    const counts = new Map();
    for (const cell of cells) counts.set(cell, (counts.get(cell) || 0) + 1);
    return [...counts].filter(([, count]) => count > 1).map(([cell, count]) => {
      const badge = this.badge(cell, "×" + count, "repeat");
      badge.setAttribute("transform", `translate(0 ${CELL - 15})`);
      return badge;
    });
  }

  /**
   * @param {{layer: BoardLayer, count: HTMLElement, told: HTMLElement}} shown
   * @param {BoardEntry[]} entries
   */
  describe({layer, count, told}, entries) {
    const {cols, origin} = this.board;
    const cells = entries.filter((entry) => entry.cell >= 0).slice(0, MOST_CELLS_TOLD);
    count.textContent = layer.kind === "cell" ? say("named") : say("cells", entries.length);
    if (layer.kind === "set" && this.repeats(entries.map((entry) => entry.cell).filter((cell) => cell >= 0)).length) {
      count.textContent += " · " + say("repeats");
    }
    told.textContent = cells.map(({cell, text}) =>
      ` (${Math.floor(cell / cols) + origin}, ${cell % cols + origin}) ${text || ""}`).join(";") + (entries.length > cells.length ? " …" : "");
  }
}
