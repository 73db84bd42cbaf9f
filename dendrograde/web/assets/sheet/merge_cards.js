// A merge: the two clusters, their height and centre, and the new matrix.

function mergeControls(editor, step, name) {
  const hasMatrix = step.after?.length > 1;
  const isMarked = step.isAsked && editor.asks.updates;
  return [
    fields(
      mergeChoice(editor, step, name),
      heightField(editor, step, name, "height", "Height"),
      centreField(editor, step, name),
    ),
    !step.cluster && pairPicker(editor, step),
    hasMatrix && !isMarked && muted("This matrix is for your own use: it is not marked."),
    hasMatrix && editor.triangle("matrix", step.after, (a, b) => updateCell(editor, step, name, a, b)),
  ];
}

function mergeChoice(editor, step, name) {
  const place = { kind: "merge", step: step.number, clusters: step.parts ?? [], branch: step.cluster };
  if (step.isForced) {
    const told = editor.told(`Merge ${step.open.map((cluster) => editor.name(cluster)).join(" with ")}`);
    return editor.register(told, place);
  }
  const accept = (clusters) => editor.edit((work) => chooseStep(editor.exercise, work, step, clusters));
  return ["Merge", "With"].map((label, side) => {
    const set = (work, cluster) => chooseStep(editor.exercise, work, step, step.choice.with(side, cluster));
    const options = editor.named(step.open.filter((cluster) => cluster !== step.choice[1 - side]));
    return field(
      label,
      editor.menu(`side-${side}`, `${name}: ${label.toLowerCase()}`, options, step.choice[side], set, place, accept),
    );
  });
}

function centreField(editor, step, name) {
  if (!step.cluster || !editor.asks.centres) return null;
  const label = step.isAsked && editor.asks.centres === "asked" ? "Centre" : "Centre (optional)";
  const box = editor.box(`${name}: centre`, "centres", step.cluster, {
    kind: "centre",
    step: step.number,
    clusters: [step.cluster],
  });
  box.firstChild.title = "Its coordinates, such as (2.5, 4)";
  return field(label, box);
}

// Merges the pair in this step, and goes on to its height.
function mergePair(editor, step, pair) {
  editor.edit((work) => chooseStep(editor.exercise, work, step, inOrder(pair)));
  const isItsHeight = ({ place }) => place.kind === "height" && joined(...place.clusters) === joined(...pair);
  editor.controls.find(isItsHeight)?.element.focus();
}

// The matrix to choose from. The menus do the same for the keyboard.
function pairPicker(editor, step) {
  const cell = (a, b) => {
    const told = { tabindex: -1, class: "carried", "aria-label": `Merge ${editor.name(b)} with ${editor.name(a)}` };
    return editor.echo(
      button("", () => mergePair(editor, step, [a, b]), told),
      () => tidied(editor.cell(a, b)),
    );
  };
  const where = editor.exercise.plots.length ? "a cell here, or two clusters on the plot" : "a cell";
  return el("div", { class: "picker" }, tip(`Or click ${where}.`), editor.triangle("picker", step.open, cell));
}

function updateCell(editor, step, name, a, b) {
  if (a !== step.cluster && b !== step.cluster) return editor.carried(a, b);
  const other = a === step.cluster ? b : a;
  const label = `${editor.name(a)} to ${editor.name(b)}`;
  const earlier = (part) =>
    `${editor.name(part)} to ${editor.name(other)}: ${tidied(editor.cell(part, other)) || "blank"}`;
  const place = { kind: "cell", step: step.number, clusters: [step.cluster, other] };
  return editor.box(
    `${name}: ${label}`,
    "values",
    cellKey(a, b),
    place,
    () => `${label}. You had ${step.parts.map(earlier).join(" and ")}`,
  );
}
