// The steps that a student's plan leads to. This is bookkeeping only: nothing here works out or judges a value.
//
// A step has the clusters `before` it, those `open` to choose from, its `choice`, and its place `at` in the plan.
// Once the choice is whole it has a `cluster`, and once it is finished `parts` and `after`.
// A choice whose clusters do not exist is passed over rather than deleted, so it returns when they do.

const blankChoice = (exercise) => (exercise.asks.divisive ? [""] : ["", ""]);
const isWhole = (choice) => choice.every(Boolean);

// Steps past those that are asked for are still needed when the dendrogram is.
const stepsNeeded = (exercise) => (exercise.asks.dendrogram ? exercise.labels.length - 1 : exercise.asks.steps);

function firstClusters(exercise) {
  return exercise.asks.divisive ? [everythingOf(exercise)] : singletonsOf(everythingOf(exercise));
}

function stepsOf(exercise, work) {
  const steps = [];
  let [clusters, from, number] = [firstClusters(exercise), 0, 1];
  while (number <= stepsNeeded(exercise)) {
    const step = { ...nextChoice(exercise, work, clusters, from), number, isAsked: number <= exercise.asks.steps };
    if (isWhole(step.choice))
      Object.assign(step, exercise.asks.divisive ? splitMade(exercise, work, step) : mergeMade(step));
    steps.push(step);
    from = step.at + (step.isPlanned ? 1 : 0);
    if (step.parts) [clusters, number] = [step.after, number + 1];
    else if (!isInserted(step, work.plan.slice(from))) break;
  }
  return steps;
}

// A step that is still to be chosen does not hide the chosen steps after it.
function isInserted(step, later) {
  return !step.cluster && later.some((choice) => choice.every((cluster) => step.open.includes(cluster)));
}

function nextChoice(exercise, work, before, from) {
  const open = exercise.asks.divisive ? before.filter((cluster) => !isPoint(cluster)) : before;
  const applies = (choice) => choice.every((cluster) => !cluster || open.includes(cluster));
  const at = work.plan.findIndex((choice, i) => i >= from && applies(choice));
  const isForced = open.length === blankChoice(exercise).length;
  const choice = isForced ? open : (work.plan[at] ?? blankChoice(exercise));
  return { before, open, isForced, choice, rounds: [], isPlanned: at >= 0, at: at >= 0 ? at : from };
}

function mergeMade({ choice, before }) {
  const cluster = joined(...choice);
  return {
    cluster,
    parts: inOrder(choice),
    after: inOrder([...before.filter((each) => !choice.includes(each)), cluster]),
  };
}

function splitMade(exercise, work, { choice: [cluster], before, isAsked }) {
  const points = singletonsOf(cluster);
  let [rounds, half] = [[], work.halves[cluster]];
  if (points.length === 2) half = points[0];
  else if (isAsked && exercise.asks.updates) ({ rounds, half } = roundsOf(work, cluster));
  if (!half || half === cluster) return { cluster, rounds };
  const parts = inOrder([half, without(cluster, half)]);
  return { cluster, rounds, parts, after: inOrder([...before.filter((each) => each !== cluster), ...parts]) };
}

// The rounds so far, and the half that leaves once they are over.
function roundsOf(work, cluster) {
  const rounds = [];
  let splinter = "";
  while (!isPoint(without(cluster, splinter))) {
    const move = work.moves[moveKey(cluster, splinter)] ?? "";
    rounds.push({ splinter, rest: without(cluster, splinter), move });
    if (!move) return { rounds, half: "" };
    if (move === "none") break;
    splinter = joined(splinter, move);
  }
  return { rounds, half: splinter };
}

const finishedSteps = (exercise, work) => stepsOf(exercise, work).filter((step) => step.parts);
const clustersNow = (exercise, work) => finishedSteps(exercise, work).at(-1)?.after ?? firstClusters(exercise);
