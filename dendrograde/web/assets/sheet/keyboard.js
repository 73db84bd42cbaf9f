// Moving between boxes with Enter and the arrows, and undoing with the usual keys.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function neighbour(input, [down, right]) {
  const cell = input.closest("td");
  if (!cell) return null;
  const rows = cell.closest("table").rows;
  for (let i = 1; i <= rows.length + cell.parentNode.cells.length; i++) {
    const found =
      rows[cell.parentNode.rowIndex + i * down]?.cells[cell.cellIndex + i * right]?.querySelector("input, select");
    if (found) return found;
  }
  return null;
}

function controlsAfter(root, id) {
  const controls = [...root.querySelectorAll("input, select, textarea")];
  return controls.slice(controls.findIndex((each) => each.id === id) + 1);
}

function goTo(control) {
  control?.focus();
  if (control?.type === "text") control.select();
}

function moveByKey(root, event) {
  const input = event.target;
  if (input.type !== "text" || event.shiftKey) return;
  const isInside = { ArrowLeft: input.selectionStart > 0, ArrowRight: input.selectionEnd < input.value.length }[
    event.key
  ];
  const arrow = !isInside && ARROWS[event.key];
  const next = event.key === "Enter" ? controlsAfter(root, input.id)[0] : arrow && neighbour(input, arrow);
  if (!next) return;
  event.preventDefault();
  goTo(next);
}

function undoByKey(session, event) {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) session.redo();
  else session.undo();
}
