// The starting matrix, and what merges and splits share: a step's card, its height, and reordering.

function startCard(editor) {
  const { exercise, asks } = editor;
  const points = singletonsOf(everythingOf(exercise));
  if (asks.start === "shared")
    return editor.card("Starting matrix", () => editor.triangle("matrix", points, (a, b) => editor.carried(a, b)));
  if (!typesStart(exercise)) return null; // one that is given is in the statement
  const cell = (a, b) => {
    const label = `${editor.name(a)} to ${editor.name(b)}`;
    return editor.box(label, "values", cellKey(a, b), { kind: "cell", clusters: [a, b] }, () => dataOf(exercise, a, b));
  };
  return editor.card(
    asks.start === "asked" ? "Starting matrix" : "Starting matrix (for your own use: not marked)",
    () => [
      tip("Enter moves to the next cell, and the arrow keys move around. Type 2.83, 7/3, sqrt(8) or 2√2."),
      editor.triangle("matrix", points, cell),
    ],
  );
}

// Two items' data, which may be far up the page. Rows that are compared column by column go one above the other.
function dataOf({ labels, rows, areRowsAligned }, ...pair) {
  if (!areRowsAligned || !rows.length) return pair.map((point) => `${labels[point]} ${rows[point] ?? ""}`).join(" to ");
  const width = Math.max(...pair.map((point) => labels[point].length));
  const lines = pair.map((point) => `${labels[point].padEnd(width)} ${rows[point]}`);
  return el("span", { class: "aligned", style: `--letters: ${lines[0].length}` }, lines.join("\n"));
}

function stepCards(editor) {
  const steps = stepsOf(editor.exercise, editor.work);
  const cards = steps.map((step, i) => {
    const name = step.cluster || i === steps.length - 1 ? `Step ${step.number}` : "New step";
    const title = step.isAsked ? name : `${name} (only for the dendrogram)`;
    const content = () => (editor.asks.divisive ? splitControls : mergeControls)(editor, step, name);
    const stepCard = editor.card(title, content, () => stepTools(editor, steps, i, name));
    stepCard.classList.toggle("unchosen", !step.cluster);
    stepCard.classList.toggle("unfinished", !step.parts);
    return stepCard;
  });
  return [cards, setAsideNote(editor), roomToWork(editor)];
}

function heightField(editor, step, name, kind, label) {
  if (!step.cluster) return null;
  const clusters = editor.asks.divisive ? [step.cluster] : step.parts;
  const place = { kind, step: step.number, clusters, branch: step.cluster };
  return field(label, editor.box(`${name}: ${kind}`, "heights", step.cluster, place));
}

function stepTools(editor, steps, i, name) {
  const [earlier, step, later] = [steps[i - 1], steps[i], steps[i + 1]];
  const tool = (sign, action, change) =>
    button(sign, () => editor.edit(change), {
      id: editor.id(action.replaceAll(" ", "-")),
      "aria-label": `${name}: ${action}`,
      title: action,
    });
  const isFree = step.isPlanned && !step.isForced;
  return el(
    "div",
    { class: "step-tools" },
    canSwap(earlier, step) && tool("↑", "move up", (work) => putBefore(work, earlier, step.choice)),
    canSwap(step, later) && tool("↓", "move down", (work) => putBefore(work, step, later.choice)),
    isFree &&
      step.cluster &&
      tool("+", "insert a step before", (work) => putBefore(work, step, blankChoice(editor.exercise))),
    isFree && tool("×", "remove", (work) => removeStep(work, step)),
  );
}

function setAsideNote(editor) {
  const names = setAside(editor.exercise, editor.work).map((choice) =>
    choice.map((cluster) => editor.name(cluster)).join(" + "),
  );
  if (!names.length) return null;
  const note = `Set aside: ${[...new Set(names)].join("; ")}. This is not in your answer, and comes back if its clusters do.`;
  return el("p", { class: "muted tip aside" }, note);
}
