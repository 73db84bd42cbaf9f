// A whole sheet on the page: its statements, its editors, the keyboard, saving and marks.

const SIGNS = { correct: "✓", follow_through: "→", wrong: "✗", unreadable: "?" };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
let lastInput = null;

function statementCard({ text, labels, points, asks }) {
  const axes = points?.[0].map((_, i) => (points[0].length <= 3 ? "xyz"[i] : `x${i + 1}`)) ?? [];
  const rows = axes.map((axis, i) => el("tr", {}, el("th", { scope: "row" }, axis), points.map((point) => el("td", { class: "" }, point[i]))));
  const table = el("table", { class: "grid" }, el("tr", {}, el("td"), labels.map((label) => el("th", { scope: "col" }, label))), rows);
  const body = [
    text.introduction.map((line) => el("p", {}, line)),
    points && scrolling(table),
    el("ol", {}, text.tasks.map((task) => el("li", {}, task))),
    el("p", { class: "muted" }, text.conventions),
  ];
  return el("div", { class: "card" }, el("h2", {}, text.title), asks.void ? el("p", {}, "This exercise has been withdrawn.") : body);
}

// `sheet` has stamp, exercises, key and student. `keep()` stores it after every change.
function showSheet(sheet, keep) {
  sheet.works = sheet.exercises.map((_, i) => ({ ...emptyWork(), ...sheet.works?.[i] }));
  const panels = sheet.exercises.map((_, index) => ({
    editor: new Editor(sheet, index, (reshapes) => edited(index, reshapes)),
    pictures: el("div", { class: "card pictures", tabindex: 0, role: "group", "aria-label": `Pictures for exercise ${index + 1}` }),
    cards: el("div"),
  }));
  function draw(index, reshapes) {
    const { editor, pictures, cards } = panels[index];
    const focused = document.activeElement?.id;
    if (reshapes) {
      cards.replaceChildren(el("div", {}, editor.cards()));
      if (focused) byId(focused)?.focus({ preventScroll: true });
    }
    pictures.replaceChildren(...editor.pictures());
    for (const carried of document.querySelectorAll("[data-carries]")) {
      const [owner, a, b] = carried.dataset.carries.split(" ");
      carried.textContent = tidied(cellText(sheet, Number(owner), a, b));
    }
  }
  function edited(index, reshapes) {
    showMarks(sheet, []);
    draw(index, reshapes);
    keep();
  }
  const sections = panels.map(({ pictures, cards }, i) =>
    el("section", {}, statementCard(sheet.exercises[i]), !sheet.exercises[i].asks.void && el("div", { class: "columns" }, pictures, cards)),
  );
  byId("gate").hidden = true;
  byId("sheet").replaceChildren(...sections);
  panels.forEach((_, index) => draw(index, true));
}

function showMarks(sheet, marks) {
  for (const sign of document.querySelectorAll(".sign")) {
    sign.previousSibling.removeAttribute("aria-describedby");
    sign.previousSibling.removeAttribute("aria-invalid");
    delete sign.parentNode.dataset.verdict;
    sign.remove();
  }
  for (const mark of marks.filter((each) => SIGNS[each.verdict])) {
    for (const target of targetsOf(sheet, mark).filter((each) => each && !each.nextSibling)) {
      target.parentNode.dataset.verdict = mark.verdict;
      target.setAttribute("aria-describedby", `${target.id}-sign`);
      if (mark.verdict === "wrong" && target.tagName !== "SPAN") target.setAttribute("aria-invalid", "true");
      const description = { id: `${target.id}-sign`, role: "img", "aria-label": mark.message, title: mark.message };
      target.after(el("span", { class: "sign", ...description }, SIGNS[mark.verdict]));
    }
  }
}

function targetsOf(sheet, { exercise, kind, step, round, clusters }) {
  const index = sheet.exercises.findIndex((each) => each.name === exercise);
  const { labels } = sheet.exercises[index];
  const cluster = clusterOf(clusters.flat().map((label) => labels.indexOf(label)));
  if (kind === "merge") return [0, 1].map((side) => byId(markId(index, kind, step, side)));
  if (kind.startsWith("cut")) return labels.map((_, point) => byId(markId(index, kind, 0, point)));
  if (kind === "cophenetic") return [byId(markId(index, kind))];
  return [byId(markId(index, kind, step, round, kind === "cell" || kind === "average" ? cluster : ""))];
}

function neighbour(input, [down, right]) {
  const cell = input.closest("td");
  if (!cell) return null;
  const rows = cell.closest("table").rows;
  for (let i = 1; i <= rows.length + cell.parentNode.cells.length; i++) {
    const found = rows[cell.parentNode.rowIndex + i * down]?.cells[cell.cellIndex + i * right]?.querySelector("input, select");
    if (found) return found;
  }
  return null;
}

byId("sheet").addEventListener("keydown", (event) => {
  const input = event.target;
  if (input.type !== "text" || event.isComposing || event.shiftKey) return;
  const controls = [...byId("sheet").querySelectorAll("input, select")];
  const isInside = { ArrowLeft: input.selectionStart > 0, ArrowRight: input.selectionEnd < input.value.length }[event.key];
  const arrow = !isInside && ARROWS[event.key];
  const next = event.key === "Enter" ? controls[controls.indexOf(input) + 1] : arrow && neighbour(input, arrow);
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select?.();
});

byId("sheet").addEventListener("focusin", (event) => {
  if (event.target.type === "text") lastInput = event.target;
});

function rootButton() {
  const insert = () => {
    if (!lastInput?.isConnected) return say("Put the cursor in a cell first.");
    lastInput.setRangeText("√", lastInput.selectionStart, lastInput.selectionEnd, "end");
    lastInput.focus();
    lastInput.dispatchEvent(new Event("input"));
  };
  return button("√", insert, { "aria-label": "Insert a square root sign", onmousedown: (event) => event.preventDefault() });
}

function saveAnswer(sheet) {
  download("answer.yaml", savedText(sheet));
  const blanks = [...byId("sheet").querySelectorAll("input:not([type]), select")].filter((each) => !each.value.trim()).length;
  say(`Saved answer.yaml${blanks ? `, with ${blanks} ${blanks > 1 ? "boxes" : "box"} still empty` : ""}.`);
}
