// Drawing an input that is a grid. The text stays the truth: each click rewrites it.

import {byId, makeButton} from "./page.js";

const MOST = 30;

/** @typedef {{field: GridField, value: string}} Scalar */

export class GridEditor {
  /**
   * @param {GridShape} shape
   * @param {HTMLInputElement} input
   * @param {string} cellWords
   */
  constructor(shape, input, cellWords) {
    this.shape = shape;
    this.input = input;
    this.cellWords = cellWords;
    /** @type {(Scalar[] | null)[]} */
    this.lines = shape.lines.map((fields) => fields && fields.map((field) => ({field, value: "0"})));
    this.scalars = this.lines.flatMap((line) => line || []);
    // A row's number and then a column's name a cell.
    this.points = this.scalars.map((scalar, i) => this.scalars.slice(i, i + 2)).filter((pair) =>
      pair.map(({field}) => !field.is_count && field.side).join() === "rows,cols");
    /** @type {string[][]} */
    this.cells = [];
    this.pen = -1;  // a point's index, or else it changes the cell
    input.addEventListener("input", () => this.read());
    for (const id of ["grid-rows", "grid-cols"]) byId(id).addEventListener("change", () => this.resize(id));
    // Leaving a size's box would draw the grid anew, under the click.
    for (const id of ["grid-cells", "grid-pens"]) byId(id).addEventListener("mousedown", (event) => event.preventDefault());
    byId("grid-cells").addEventListener("keydown", (event) => this.moveFocus(event));
    this.read();
  }

  /** @param {string} side */
  count(side) {
    const found = this.scalars.find(({field}) => field.is_count && (field.side === side || this.shape.is_square));
    return Number(found && found.value);
  }

  /** It is hidden while the text is no such grid, or too large to draw. */
  read() {
    const rest = this.input.value.trim().split("\n").map((line) => line.trim());
    /** @param {string} separator */
    const take = (separator) => (rest.shift() || "").split(separator ? /\s+/ : "");
    let fits = true;
    for (const line of this.lines) {
      if (line) {
        const values = take(" ");
        line.forEach((scalar, i) => (scalar.value = values[i]));
        fits = fits && values.length === line.length;
      } else {
        fits = fits && [this.count("rows"), this.count("cols")].every((count) => count >= 1 && count <= MOST);
        this.cells = Array.from({length: fits ? this.count("rows") : 0}, () => take(this.shape.separator));
      }
    }
    fits = fits && !rest.length && this.cells.every((row) => row.length === this.count("cols"));
    byId("grid").hidden = !fits;
    if (fits) this.draw(0);
  }

  /** @param {number} focus the cell that Tab reaches */
  write(focus) {
    this.input.value = this.lines.flatMap((line) => line
      ? line.map(({value}) => value).join(" ")
      : this.cells.map((row) => row.join(this.shape.separator))).join("\n") + "\n";
    this.input.dispatchEvent(new Event("change"));
    this.draw(focus);
  }

  /** @param {string} changed */
  resize(changed) {
    const [rows, cols] = ["grid-rows", "grid-cols"].map((id) =>
      Math.min(MOST, Math.max(1, Math.round(Number(byId(this.shape.is_square ? changed : id).value)))));
    const cells = this.cells;
    this.cells = Array.from({length: rows}, (_, row) =>
      Array.from({length: cols}, (__, col) => (cells[row] || [])[col] || this.shape.symbols[0]));
    for (const scalar of this.scalars.filter(({field}) => field.side)) {
      const most = (scalar.field.side === "rows" ? rows : cols) + scalar.field.offset;
      scalar.value = String(scalar.field.is_count ? most : Math.min(Number(scalar.value), most));
    }
    this.write(0);
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  paint(row, col) {
    const {symbols} = this.shape;
    if (Number(byId("grid-rows").value) !== this.cells.length) this.resize("grid-rows");
    if (Number(byId("grid-cols").value) !== this.cells[0].length) this.resize("grid-cols");
    if (row >= this.cells.length || col >= this.cells[0].length) return;
    if (this.pen < 0) {
      this.cells[row][col] = symbols[(symbols.indexOf(this.cells[row][col]) + 1) % symbols.length];
    } else {
      this.points[this.pen].forEach((scalar, i) => (scalar.value = String([row, col][i] + scalar.field.offset + 1)));
    }
    const place = row * this.cells[0].length + col;
    this.write(place);
    /** @type {HTMLElement} */ (byId("grid-cells").children[place]).focus();
  }

  /** @param {KeyboardEvent} event */
  moveFocus(event) {
    const width = this.cells[0].length;
    const step = {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width}[event.key];
    const buttons = /** @type {HTMLElement[]} */ ([...byId("grid-cells").children]);
    const next = step && buttons[buttons.indexOf(/** @type {HTMLElement} */ (event.target)) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  /** @param {number} focus */
  draw(focus) {
    const letter = (/** @type {number} */ point) => String.fromCharCode(65 + point);
    const width = this.cells[0].length;
    [byId("grid-rows").value, byId("grid-cols").value] = [this.cells.length, width].map(String);
    const pens = [this.shape.symbols.join("/"), ...this.points.map((_, i) => letter(i))];
    byId("grid-pens").replaceChildren(...(pens.length > 1 ? pens : []).map((name, i) => {
      const button = makeButton(name, () => {
        this.pen = i - 1;
        [...byId("grid-pens").children].forEach((pen) => pen.setAttribute("aria-pressed", String(pen === button)));
      });
      button.setAttribute("aria-pressed", String(this.pen === i - 1));
      return button;
    }));
    byId("grid-cells").style.gridTemplateColumns = `repeat(${width}, auto)`;
    byId("grid-cells").replaceChildren(...this.cells.flatMap((cells, row) => cells.map((symbol, col) => {
      const letters = this.points.map((point, i) => point.every((scalar, side) =>
        Number(scalar.value) === [row, col][side] + scalar.field.offset + 1) ? letter(i) : "").join("");
      const button = makeButton(letters || symbol, () => this.paint(row, col));
      button.classList.toggle("filled", symbol !== this.shape.symbols[0]);
      button.classList.toggle("pointed", letters !== "");
      button.setAttribute("aria-label", `${this.cellWords} ${row}, ${col}: ${symbol} ${letters}`);
      button.tabIndex = row * width + col === focus ? 0 : -1;
      return button;
    })));
  }
}
