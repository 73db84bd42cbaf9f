// Changing the plan: choosing, inserting, moving and removing a step.

const isSameChoice = (a, b) => cellKey(a[0], a[1] ?? a[0]) === cellKey(b[0], b[1] ?? b[0]);

// A step that has work on it is not thrown away by choosing another in its place: it moves down one.
function chooseStep(exercise, work, step, choice) {
  const keepsOld = isWhole(choice) && isBuiltOn(exercise, work, step);
  if (step.isPlanned && !keepsOld) work.plan.splice(step.at, 1);
  putBefore(work, step, choice);
}

function isBuiltOn(exercise, work, { cluster }) {
  if (!cluster) return false;
  const usesIt = (step) => step.parts.includes(cluster) || (exercise.asks.divisive && step.cluster === cluster);
  return Boolean(work.heights[cluster]) || finishedSteps(exercise, work).some(usesIt);
}

// If the choice was planned for later, it is now made here instead.
function putBefore(work, step, choice) {
  const later = work.plan.slice(step.at).filter((each) => !isWhole(choice) || !isSameChoice(each, choice));
  work.plan = [...work.plan.slice(0, step.at), choice, ...later];
}

function removeStep(work, step) {
  work.plan.splice(step.at, 1);
}

function canSwap(earlier, later) {
  return Boolean(earlier?.parts && later?.parts) && later.choice.every((cluster) => earlier.open.includes(cluster));
}

// Choices that have a height on them, but that the steps do not reach just now.
function setAside(exercise, work) {
  const made = stepsOf(exercise, work).map((step) => step.cluster);
  const waiting = work.plan.filter((choice) => isWhole(choice) && !made.includes(joined(...choice)));
  return waiting.filter((choice) => work.heights[joined(...choice)]);
}
