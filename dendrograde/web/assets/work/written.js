// Entering an answer that Python has read (web/written.py), as a student would copy it into the page.

// `isWhole` is false if some of the answer has no place on the page, or contradicts the rest.
function worksFromWritten(sheet, written) {
  const copyists = sheet.exercises.map((exercise, index) => new Copyist(exercise).copy(written[index]));
  return { works: copyists.map((each) => each.work), isWhole: copyists.every((each) => each.isWhole) };
}

class Copyist {
  constructor(exercise) {
    this.exercise = exercise;
    this.work = emptyWork();
    this.isWhole = true;
    this.clusters = firstClusters(exercise);
  }

  copy({ start, steps, branches, answers, isAllPlaced }) {
    const { divisive } = this.exercise.asks;
    this.isWhole = isAllPlaced;
    this.cells(start, singletonsOf(everythingOf(this.exercise)), "");
    for (const step of steps) this.step(step);
    for (const branch of divisive ? [...branches].reverse() : branches) this.branch(branch);
    for (const [key, answer] of Object.entries(answers)) {
      this.work.answers[key] = Array.isArray(answer) ? groupsOfClusters(answer) : answer;
    }
    const made = finishedSteps(this.exercise, this.work).map((step) => step.cluster);
    if (branches.some(({ cluster, parts }) => parts.length === 2 && !made.includes(cluster))) this.leaveOut();
    return this;
  }

  leaveOut() {
    this.isWhole = false;
  }

  // The first value for a box stays.
  put(table, key, text) {
    if (!text) return;
    this.work[table][key] ??= text;
    if (tidied(this.work[table][key]) !== tidied(text)) this.leaveOut();
  }

  // A cluster may be named by any of its points.
  touching(points, clusters = this.clusters) {
    return clusters.filter((cluster) => overlaps(cluster, points));
  }

  cells(cells, clusters, newest) {
    for (const { row, column, text } of cells) {
      const pair = this.touching(joined(row, column || newest), clusters);
      if (pair.length === 2) this.put("values", cellKey(...pair), text);
      else if (column !== row) this.leaveOut();
    }
  }

  step(written) {
    if (this.exercise.asks.divisive) this.split(written);
    else this.merge(written);
  }

  // Several clusters merged at once become several steps at one height.
  merge({ points, height, centre, cells }) {
    let [cluster, ...others] = this.touching(points);
    if (!others.length) return this.leaveOut();
    for (const other of others) {
      this.work.plan.push([cluster, other]);
      ({ cluster, after: this.clusters } = mergeMade({ choice: [cluster, other], before: this.clusters }));
      this.put("heights", cluster, height);
    }
    this.put("centres", cluster, centre);
    this.cells(cells, this.clusters, cluster);
  }

  split({ points, height, rounds, half }) {
    const [cluster, ...others] = this.touching(points);
    if (!cluster || others.length || isPoint(cluster)) return this.leaveOut();
    this.work.plan.push([cluster]);
    this.put("heights", cluster, height);
    const splinter = rounds.reduce((left, round) => this.round(cluster, left, round), "");
    const leaving = without(half, without(half, cluster)) || splinter;
    this.halve(cluster, leaving || (pointsOf(cluster).length === 2 ? singletonsOf(cluster)[0] : ""), splinter);
  }

  // Returns the splinter group after this round.
  round(cluster, splinter, { values, move }) {
    for (const { row, text } of values) this.put("values", roundKey(cluster, splinter, row), text);
    const isLegal = move === "none" ? splinter !== "" : singletonsOf(without(cluster, splinter)).includes(move);
    if (isLegal) this.work.moves[moveKey(cluster, splinter)] = move;
    else if (move) this.leaveOut();
    return isLegal && move !== "none" ? joined(splinter, move) : splinter;
  }

  // On the page the halves come from the moves, so moves that were left out are supplied.
  halve(cluster, half, splinter) {
    const halves = [half, without(cluster, half)];
    if (!isWhole(halves)) return;
    const leaving = halves.find((each) => without(splinter, each) === "") ?? half;
    for (const move of singletonsOf(without(leaving, splinter))) {
      this.work.moves[moveKey(cluster, splinter)] ??= move;
      splinter = joined(splinter, move);
    }
    this.work.moves[moveKey(cluster, splinter)] ??= "none";
    this.work.halves[cluster] = leaving;
    this.clusters = [...this.clusters.filter((each) => each !== cluster), ...halves];
    if (splinter !== leaving) this.leaveOut();
  }

  // The page draws the dendrogram from the steps, so a branch that no step made becomes a step.
  branch({ cluster, parts, height }) {
    const { divisive } = this.exercise.asks;
    const applies = parts.length === 2 && (divisive ? [cluster] : parts).every((each) => this.clusters.includes(each));
    if (applies) this.step({ points: cluster, cells: [], rounds: [], half: parts[0] });
    if (height) this.work.heights[cluster] ??= height;
  }
}
