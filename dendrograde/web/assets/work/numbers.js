// Typed numbers, for display only. What counts is always what Python reads.

// The value that a cell ends with, with a real root sign.
function tidied(text) {
  const value = text.split(/[=≈]/).at(-1).trim();
  const rooted = value.replace(/(?<!\\)sqrt/g, "√").replace(/√ ?\((\d+)\)(?![\d.,])/g, "√$1");
  return rooted.replace(/^(\d+)\*√/, "$1√");
}

// For drawing to scale: the size of a simple form such as 2.5, 7/3 or 3√2/2, and otherwise NaN.
function roughly(text) {
  const simple = /^([\d.]+)? ?\*? ?(?:√ ?\(?([\d.]+)\)?)?(?: ?\/ ?([\d.]+))?$/;
  const [, factor, root, divisor] = simple.exec(tidied(text).replace(",", ".")) ?? [];
  return factor || root ? ((factor ?? 1) * Math.sqrt(root ?? 1)) / (divisor ?? 1) : NaN;
}
