// A student's work on one exercise: the one form in which it is edited, stored and saved.
//
// Values are kept by the clusters that they are about, not by step. So reordering the steps loses none of them,
// and a value that no longer applies comes back when its clusters do.

function emptyWork() {
  return {
    plan: [], // the steps' choices in order: the two clusters to merge, or the one to split
    values: {}, // by cellKey or roundKey
    heights: {}, // by the cluster made or split
    centres: {}, // by the cluster made
    moves: {}, // by moveKey: the point that moves, or "none"
    halves: {}, // by the cluster split, where its rounds are not asked for
    answers: {}, // by question: text, or for a partition each point's group
  };
}

const cellKey = (a, b) => inOrder([a, b]).join("|");
const moveKey = (cluster, splinter) => `${cluster}/${splinter}`;
const roundKey = (cluster, splinter, point) => `${moveKey(cluster, splinter)}/${point}`;

// Stored work for each exercise of a sheet. Version 0.2 kept `cuts` and `cophenetic` where `answers` is now.
function restoredWorks(sheet, stored) {
  return sheet.exercises.map((_, index) => {
    const { cuts, cophenetic, ...work } = stored?.[index] ?? {};
    return { ...emptyWork(), answers: { ...cuts, ...(cophenetic && { cophenetic }) }, ...work };
  });
}

// How many things have been typed or chosen.
function amountOf(work) {
  if (typeof work === "string") return work.trim() ? 1 : 0;
  return Object.values(work ?? {}).reduce((total, each) => total + amountOf(each), 0);
}

// A matrix cell: given with the problem, typed for the exercise before this one, or typed here.
function cellText(sheet, works, index, a, b) {
  const { given, asks } = sheet.exercises[index];
  const isStart = isPoint(a) && isPoint(b);
  if (isStart && asks.start === "given") return given[Math.max(a, b)][Math.min(a, b)];
  if (isStart && asks.start === "shared") return cellText(sheet, works, index - 1, a, b);
  return works[index].values[cellKey(a, b)] ?? "";
}

const typesStart = (exercise) => ["asked", "optional"].includes(exercise.asks.start);

// A partition's answer gives each point a group's number.
function clustersOfGroups(groups) {
  const clusters = new Map();
  for (const [point, group] of Object.entries(groups ?? {})) {
    if (group) clusters.set(group, joined(clusters.get(group), point));
  }
  return inOrder([...clusters.values()]);
}

function groupsOfClusters(clusters) {
  return Object.fromEntries(clusters.flatMap((cluster, i) => pointsOf(cluster).map((point) => [point, String(i + 1)])));
}
