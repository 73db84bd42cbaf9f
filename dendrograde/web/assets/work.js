// A student's work on one exercise. This is bookkeeping only: nothing here works out or judges a value.
//
// A cluster is its sorted point numbers joined by dots, such as "0.2". Values are kept by the clusters that
// they are about, and choices that no longer apply are passed over rather than deleted. So changing an early
// step keeps all the later work that still applies, and changing it back restores the rest.

const pointsOf = (cluster) => (cluster ? cluster.split(".").map(Number) : []);
const clusterOf = (points) => [...points].sort((a, b) => a - b).join(".");
const joined = (...clusters) => clusterOf(clusters.flatMap(pointsOf));
const without = (cluster, gone) => clusterOf(pointsOf(cluster).filter((point) => !pointsOf(gone).includes(point)));
const inOrder = (clusters) => [...clusters].sort((a, b) => pointsOf(a)[0] - pointsOf(b)[0]);
const cellKey = (a, b) => inOrder([a, b]).join("|");
const roundKey = (cluster, splinter, point) => `${cluster}/${splinter}/${point}`;
const isPoint = (cluster) => !cluster.includes(".");

const emptyWork = () => ({ values: {}, heights: {}, plan: [], moves: {}, halves: {}, cuts: {}, cophenetic: "" });

function nameOf(exercise, cluster) {
  const isLetters = exercise.labels.every((label) => /^\p{L}$/u.test(label));
  return pointsOf(cluster).map((point) => exercise.labels[point]).join(isLetters ? "" : ",");
}

// Steps past those that are asked for are still needed when the dendrogram is.
const stepsShown = (exercise) => (exercise.asks.dendrogram ? exercise.labels.length - 1 : exercise.asks.steps);

// Each step has the clusters `before` it and its place `at` in the plan. A finished one has `parts` and `after`.
function stepsOf(exercise, work) {
  const everything = range(exercise.labels.length);
  let clusters = exercise.asks.divisive ? [clusterOf(everything)] : everything.map(String);
  const steps = [];
  let next = 0;
  while (steps.length < stepsShown(exercise)) {
    const open = exercise.asks.divisive ? clusters.filter((cluster) => !isPoint(cluster)) : clusters;
    const at = work.plan.findIndex((choice, i) => i >= next && choice.every((c) => !c || open.includes(c)));
    const isForced = open.length === (exercise.asks.divisive ? 1 : 2);
    const step = { before: clusters, open, isForced, at: at < 0 ? next : at, isPlanned: at >= 0 };
    step.choice = isForced ? open : at < 0 ? ["", ""].slice(exercise.asks.divisive) : work.plan[at];
    step.isAsked = steps.length < exercise.asks.steps;
    steps.push(step);
    (exercise.asks.divisive ? finishSplit : finishMerge)(step, exercise, work);
    if (!step.parts) break;
    next = step.at + step.isPlanned;
    clusters = step.after;
  }
  return steps;
}

function finishMerge(step) {
  const [a, b] = step.choice;
  if (!a || !b || a === b) return;
  step.parts = inOrder([a, b]);
  step.cluster = joined(a, b);
  step.after = inOrder([...step.before.filter((cluster) => cluster !== a && cluster !== b), step.cluster]);
}

function finishSplit(step, exercise, work) {
  const cluster = (step.cluster = step.choice[0]);
  step.rounds = [];
  if (!cluster) return;
  let half = work.halves[cluster] ?? "";
  if (pointsOf(cluster).length === 2) {
    half = String(pointsOf(cluster)[0]);
  } else if (step.isAsked && exercise.asks.updates) {
    half = "";
    while (!isPoint(without(cluster, half))) {
      const round = { splinter: half, rest: without(cluster, half), move: work.moves[`${cluster}/${half}`] ?? "" };
      step.rounds.push(round);
      if (!round.move) return;
      if (round.move === "none") break;
      half = joined(half, round.move);
    }
  }
  if (!half || half === cluster) return;
  step.parts = inOrder([half, without(cluster, half)]);
  step.after = inOrder([...step.before.filter((other) => other !== cluster), ...step.parts]);
}

function choose(work, step, choice) {
  work.plan.splice(step.at, step.isPlanned ? 1 : 0, choice);
}
