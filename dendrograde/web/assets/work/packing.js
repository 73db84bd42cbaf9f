// Work as short text, for stores with little room. It holds what the page shows, in order, and so needs no keys.

function packWorks(sheet, works) {
  return JSON.stringify(sheet.exercises.map((exercise, index) => packWork(exercise, works[index])));
}

function unpackWorks(sheet, text) {
  const packed = JSON.parse(text);
  return sheet.exercises.map((exercise, index) => (packed[index] ? unpackWork(exercise, packed[index]) : emptyWork()));
}

// A cluster is told by its first point. A step is its choice, then its moves and the half that was ticked.
function packWork(exercise, work) {
  const firstOf = (cluster) => singletonsOf(cluster)[0] ?? "";
  const packStep = ({ choice, rounds, cluster }) =>
    [choice.map(firstOf), rounds.map((round) => round.move), work.halves[cluster] ?? ""].join(";").replace(/;+$/, "");
  const boxes = boxesOf(exercise, work).map(({ table, key }) => (work[table][key] ?? "").replaceAll("|", "¦"));
  const packAnswer = ({ key, type }) =>
    type === "partition" ? clustersOfGroups(work.answers[key]) : (work.answers[key] ?? "");
  return [stepsOf(exercise, work).map(packStep).join(" "), boxes.join("|"), ...exercise.questions.map(packAnswer)];
}

function unpackWork(exercise, [steps, boxes, ...answers]) {
  const work = emptyWork();
  for (const step of steps.split(" ").filter(Boolean)) unpackStep(exercise, work, step);
  const texts = boxes.split("|");
  boxesOf(exercise, work).forEach(({ table, key }, i) => {
    if (texts[i]) work[table][key] = texts[i].replaceAll("¦", "|");
  });
  exercise.questions.forEach(({ key, type }, i) => {
    work.answers[key] = type === "partition" ? groupsOfClusters(answers[i] ?? []) : (answers[i] ?? "");
  });
  return work;
}

function unpackStep(exercise, work, packed) {
  const [firsts, moves = "", half] = packed.split(";");
  const clusters = clustersNow(exercise, work);
  const choice = firsts.split(",").map((point) => clusters.find((cluster) => point && overlaps(cluster, point)) ?? "");
  work.plan.push(choice);
  if (half) work.halves[choice[0]] = half;
  let splinter = "";
  for (const move of moves.split(",").filter(Boolean)) {
    work.moves[moveKey(choice[0], splinter)] = move;
    if (move !== "none") splinter = joined(splinter, move);
  }
}
