// The boxes to type in, in the order of the page, and what is left to do. A box is `work[table][key]`.

function boxesOf(exercise, work) {
  const cells = typesStart(exercise) ? pairsOf(singletonsOf(everythingOf(exercise))) : [];
  const start = cells.map(([a, b]) => ({
    table: "values",
    key: cellKey(a, b),
    isAsked: exercise.asks.start === "asked",
  }));
  const chosen = stepsOf(exercise, work).filter((step) => step.cluster);
  return [...start, ...chosen.flatMap((step) => boxesOfStep(exercise.asks, step))];
}

function boxesOfStep(asks, { cluster, after, rounds, isAsked }) {
  const keys = asks.divisive
    ? rounds.flatMap(({ splinter, rest }) => pointsOf(rest).map((point) => roundKey(cluster, splinter, point)))
    : after.filter((other) => other !== cluster).map((other) => cellKey(cluster, other));
  return [
    { table: "heights", key: cluster, isAsked: isAsked || asks.treeHeights },
    ...(asks.centres ? [{ table: "centres", key: cluster, isAsked: isAsked && asks.centres === "asked" }] : []),
    ...keys.map((key) => ({ table: "values", key, isAsked: isAsked && asks.updates })),
  ];
}

function isAnswered(exercise, question, answer) {
  return amountOf(answer) >= (question.type === "partition" ? exercise.labels.length : 1);
}

// Such as "3 boxes, 2 steps and 1 question", or "" when all that is asked has been filled in.
function leftToDo(sheet, works) {
  const left = { boxes: 0, steps: 0, questions: 0 };
  sheet.exercises.forEach((exercise, index) => {
    if (exercise.asks.void) return;
    const work = works[index];
    left.boxes += boxesOf(exercise, work).filter(
      ({ table, key, isAsked }) => isAsked && !work[table][key]?.trim(),
    ).length;
    left.steps += stepsNeeded(exercise) - finishedSteps(exercise, work).length;
    left.questions += exercise.questions.filter((each) => !isAnswered(exercise, each, work.answers[each.key])).length;
  });
  const one = { boxes: "box", steps: "step", questions: "question" };
  const counts = Object.entries(left).filter(([, count]) => count);
  return new Intl.ListFormat("en-GB").format(
    counts.map(([many, count]) => `${count} ${count === 1 ? one[many] : many}`),
  );
}
