// A split: the cluster, its diameter, and its rounds or simply its halves.

function splitControls(editor, step, name) {
  const place = { kind: "halves", step: step.number, clusters: step.parts ?? [], branch: step.cluster };
  const halves = step.parts && editor.told(step.parts.map((half) => editor.name(half)).join(" + "));
  const isTicked = !step.rounds.length && pointsOf(step.cluster).length > 2;
  return [
    fields(splitChoice(editor, step, name), heightField(editor, step, name, "diameter", "Diameter")),
    step.rounds.length > 0 && roundsTable(editor, step, name),
    isTicked && leavers(editor, step),
    halves && el("p", {}, "The halves are ", editor.register(halves, place)),
  ];
}

function splitChoice(editor, step, name) {
  if (step.isForced) return editor.told(`Split ${editor.name(step.cluster)}`);
  const set = (work, cluster) => chooseStep(editor.exercise, work, step, [cluster]);
  const accept = ([cluster]) => editor.edit((work) => set(work, cluster));
  const place = { kind: "split", step: step.number, clusters: step.cluster ? [step.cluster] : [] };
  return field(
    "Split",
    editor.menu("split", `${name}: split`, editor.named(step.open), step.cluster, set, place, accept),
  );
}

function roundsTable(editor, step, name) {
  const points = singletonsOf(step.cluster);
  const rows = step.rounds.map((round, i) => {
    const [where, place] = [`${name}, round ${i + 1}`, { step: step.number, round: i + 1 }];
    const value = (point) => {
      const key = roundKey(step.cluster, round.splinter, point);
      const context = () => roundContext(editor, round, point);
      return editor.box(
        `${where}: ${editor.name(point)}`,
        "values",
        key,
        { kind: "average", ...place, clusters: [point] },
        context,
      );
    };
    const cells = points.map((point) => overlaps(round.rest, point) && value(point));
    return [i ? `Differences ${i}` : "Averages", [...cells, moveMenu(editor, step.cluster, round, where, place)]];
  });
  return editor.table("rounds", [...points.map((point) => editor.name(point)), "Move"], rows);
}

function moveMenu(editor, cluster, { rest, splinter, move }, where, place) {
  const options = [...editor.named(singletonsOf(rest)), ...(splinter ? [["none", "none"]] : [])];
  const set = (work, point) => (work.moves[moveKey(cluster, splinter)] = point);
  const accept = ([point = "none"]) => editor.edit((work) => set(work, point));
  return editor.menu(`move-${place.round}`, `${where}: move`, options, move, set, { kind: "move", ...place }, accept);
}

// The point's row of the starting matrix, which is far up the page by now.
function roundContext(editor, { rest, splinter }, point) {
  const to = (others) =>
    singletonsOf(others)
      .map((other) => `${editor.name(other)}: ${tidied(editor.cell(point, other)) || "blank"}`)
      .join(", ");
  return `${editor.name(point)} to ${to(without(rest, point))}${splinter && `; and to ${to(splinter)}`}`;
}

function leavers(editor, { cluster, number }) {
  const half = editor.work.halves[cluster] ?? "";
  const set = (points) => editor.edit((work) => (work.halves[cluster] = points));
  const boxes = singletonsOf(cluster).map((point) => {
    const onchange = () => set(box.checked ? joined(half, point) : without(half, point));
    const box = el("input", {
      type: "checkbox",
      id: editor.id(`leaves-${point}`),
      checked: overlaps(half, point),
      onchange,
    });
    editor.register(box, { kind: "halves", step: number, isUnsigned: true }, { accept: ([first]) => set(first) });
    return el("label", { class: "tick" }, box, editor.name(point));
  });
  return el("fieldset", {}, el("legend", {}, "Tick those that leave"), fields(boxes));
}
