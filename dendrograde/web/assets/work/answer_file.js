// Writing the work as answer.yaml.

// By this line, feedback knows that the student has never seen the file's line numbers.
const FROM_THE_PAGE = "# Saved from the answer page.";

// JSON, less the characters that YAML refuses or takes for the end of a line.
function oneLineJson(data) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(data).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

// Plain where YAML is sure to read it back as typed, and quoted otherwise.
function yamlText(text) {
  const isPlain =
    /^[\p{L}\d(√][\p{L}\d()√+*/., -]*$/u.test(text) && !/^(y|n|yes|no|on|off|true|false|null)$/i.test(text);
  return isPlain ? text : oneLineJson(text);
}

// Each gives a list of lines, which is empty if there is nothing to write.
const yamlLine = (key, text) => (text?.trim() ? [`${key}: ${yamlText(text.trim())}`] : []);
const yamlBlock = (key, lines) => (lines.length ? [`${key}:`, ...lines.map((line) => `  ${line}`)] : []);
const yamlItem = (lines) => lines.map((line, i) => (i ? "  " : "- ") + line);

function answerText(sheet, works) {
  const parts = sheet.exercises.map((exercise, index) => [
    ...exercise.statement,
    ...new AnswerWriter(sheet, works, index).lines(),
  ]);
  return fileText(sheet, parts);
}

const unansweredText = (sheet) =>
  fileText(
    sheet,
    sheet.exercises.map((exercise) => exercise.statement),
  );

function fileText(sheet, parts) {
  const student = sheet.student ? [`student: ${oneLineJson(sheet.student)}`] : [];
  const body = parts.length > 1 ? yamlBlock("exercises", parts.flatMap(yamlItem)) : parts[0];
  return [FROM_THE_PAGE, ...sheet.stamp, ...student, ...body, ""].join("\n");
}

function withoutBracketed(text) {
  const shorter = text.replace(/\([^()[\]{}]*\)|\[[^()[\]{}]*\]|\{[^()[\]{}]*\}/g, "");
  return shorter === text ? text : withoutBracketed(shorter);
}

// Whatever was typed, it must not break the brackets and commas of the tree around it.
function heightInTree(text) {
  const value = tidied(text).replace(/(\d),(\d)/g, "$1.$2");
  const isBalanced = !/[()[\]{}]/.test(withoutBracketed(value));
  const harmless = value.replace(isBalanced ? /[,:;@]/g : /[,:;@()[\]{}]/g, "?");
  return harmless.includes(" ") ? `(${harmless})` : harmless;
}

class AnswerWriter {
  constructor(sheet, works, index) {
    this.exercise = sheet.exercises[index];
    this.asks = this.exercise.asks;
    this.work = works[index];
    this.cell = (a, b) => cellText(sheet, works, index, a, b);
  }

  lines() {
    const { exercise, asks, work } = this;
    const asked = stepsOf(exercise, work).filter((step) => step.cluster && step.isAsked);
    return [
      ...(asks.start === "asked" ? yamlBlock("distances", this.matrix(singletonsOf(everythingOf(exercise)))) : []),
      ...yamlBlock(
        "steps",
        asked.flatMap((step) => yamlItem(asks.divisive ? this.split(step) : this.merge(step))),
      ),
      ...(asks.dendrogram ? yamlLine("dendrogram", this.tree()) : []),
      ...exercise.questions.flatMap(({ key, type }) =>
        yamlLine(key, type === "partition" ? this.partition(key) : work.answers[key]),
      ),
    ];
  }

  name(cluster) {
    return yamlText(nameOf(this.exercise, cluster));
  }

  sum(clusters) {
    return clusters.map((cluster) => nameOf(this.exercise, cluster)).join(" + ");
  }

  row(from, others) {
    return others.flatMap((other) => yamlLine(this.name(other), this.cell(from, other)));
  }

  matrix(clusters) {
    return clusters.flatMap((from, i) => yamlBlock(this.name(from), this.row(from, clusters.slice(0, i))));
  }

  merge({ parts, cluster, after }) {
    const { asks, work } = this;
    if (this.exercise.labels.length === 2 && !work.heights[cluster]) return []; // the page chose it, not the student
    const cells = asks.wholeMatrices
      ? this.matrix(after)
      : this.row(
          cluster,
          after.filter((other) => other !== cluster),
        );
    return [
      ...yamlLine("merge", this.sum(parts)),
      ...yamlLine("height", work.heights[cluster]),
      ...yamlLine("centre", work.centres[cluster]),
      ...(asks.updates ? yamlBlock("distances", cells) : []),
    ];
  }

  split({ cluster, rounds, parts, isForced }) {
    const details = [
      ...yamlLine("diameter", this.work.heights[cluster]),
      ...yamlBlock(
        "rounds",
        rounds.flatMap((round) => yamlItem(this.round(cluster, round))),
      ),
      ...(parts ? yamlLine("into", this.sum(parts)) : []),
    ];
    return details.length || !isForced ? [`split: ${this.name(cluster)}`, ...details] : [];
  }

  round(cluster, { rest, splinter, move }) {
    const value = (point) => yamlLine(this.name(point), this.work.values[roundKey(cluster, splinter, point)]);
    const moved = move === "none" ? move : move && this.name(move);
    return [...yamlBlock("values", singletonsOf(rest).flatMap(value)), ...(moved ? [`move: ${moved}`] : [])];
  }

  tree() {
    const { exercise, asks, work } = this;
    const partsOf = new Map(finishedSteps(exercise, work).map((step) => [step.cluster, step.parts]));
    const nested = (cluster) => {
      if (isPoint(cluster)) return exercise.labels[cluster];
      const height = asks.treeHeights ? heightInTree(work.heights[cluster] ?? "") : "";
      return `(${(partsOf.get(cluster) ?? singletonsOf(cluster)).map(nested).join(", ")})${height && `@${height}`}`;
    };
    if (!partsOf.size) return "";
    const tops = (asks.divisive ? firstClusters(exercise) : clustersNow(exercise, work)).map(nested);
    return tops.length > 1 ? `(${tops.join(", ")})` : tops[0];
  }

  partition(key) {
    const braced = (cluster) => `{${labelsOf(this.exercise, cluster).join(", ")}}`;
    return clustersOfGroups(this.work.answers[key]).map(braced).join(" + ");
  }
}
