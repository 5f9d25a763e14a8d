// Typesets a statement's formulas as MathML, which needs no fonts or inline styles.

// Chromium ignores `mathvariant`, so such letters become Unicode's own. For each variant: where its
// A and its 0 are, and the letters that Unicode had elsewhere before.
/** @type {Map<string, [number, number, string]>} */
const VARIANTS = new Map([
  ["bold", [0x1D400, 0x1D7CE, ""]],
  ["bold-italic", [0x1D468, 0x1D7CE, ""]],
  ["script", [0x1D49C, 0, "ℬℰℱℋℐℒℳℛℯℊℴ"]],
  ["fraktur", [0x1D504, 0, "ℭℌℑℜℨ"]],
  ["double-struck", [0x1D538, 0x1D7D8, "ℂℍℕℙℚℝℤ"]],
  ["sans-serif", [0x1D5A0, 0x1D7E2, ""]],
  ["monospace", [0x1D670, 0x1D7F6, ""]],
]);
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** @param {Element} token */
function applyVariant(token) {
  const variant = VARIANTS.get(token.getAttribute("mathvariant") || "");
  if (!variant || token.children.length) return;
  const [firstLetter, zero, older] = variant;
  token.textContent = (token.textContent || "").replace(/[A-Za-z0-9]/g, (plain) => {
    if (!LETTERS.includes(plain)) return zero ? String.fromCodePoint(zero + Number(plain)) : plain;
    return [...older].find((letter) => letter.normalize("NFKC") === plain) ||
      String.fromCodePoint(firstLetter + LETTERS.indexOf(plain));
  });
}

/** @param {Element} place */
function typeset(place) {
  const text = place.textContent || "";
  const displayMode = text.startsWith("$$");
  const tex = displayMode ? text.slice(2, -2) : text.slice(1, -1);
  try {
    katex.render(tex, place, { displayMode, output: "mathml", strict: false });
    place.querySelectorAll("[mathvariant]").forEach(applyVariant);
    for (const sign of place.querySelectorAll("mo")) {
      // Chromium leaves no space round a function's name, as in n log n.
      if (sign.textContent === "\u2061" && sign.previousElementSibling) sign.previousElementSibling.classList.add("function");
    }
  } catch {
    place.textContent = text;  // better the TeX than other mathematics
  }
}
/** @param {ParentNode} root */
export const typesetAll = (root) => root.querySelectorAll(".math").forEach(typeset);

typesetAll(document);
