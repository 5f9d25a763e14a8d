// Typesets a statement's formulas as MathML, which needs no fonts or inline styles.

for (const place of document.querySelectorAll(".math")) {
  const text = place.textContent || "";
  const displayMode = text.startsWith("$$");
  const tex = displayMode ? text.slice(2, -2) : text.slice(1, -1);
  try {
    katex.render(tex, place, { displayMode, output: "mathml", strict: false });
  } catch {
    place.textContent = text;  // better the TeX than other mathematics
  }
}
export {};
