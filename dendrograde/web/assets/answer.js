// Writing answer.yaml, and reopening it. The page's own copy of the work rides along in a last comment.

const STATE_MARK = "# page: ";

// Plain where YAML is sure to read it back as typed, and quoted otherwise.
function yamlText(text) {
  const isPlain = /^[\p{L}\d(√][\p{L}\d()√+*/., -]*$/u.test(text) && !/^(y|n|yes|no|on|off|true|false|null)$/i.test(text);
  return isPlain ? text : JSON.stringify(text);
}

function answerLines(exercise, work, valueOf) {
  const { asks, labels } = exercise;
  const name = (cluster) => yamlText(nameOf(exercise, cluster));
  const sum = (clusters) => yamlText(clusters.map((cluster) => nameOf(exercise, cluster)).join(" + "));
  const line = (key, text) => (text?.trim() ? [`${key}: ${yamlText(text.trim())}`] : []);
  const block = (key, lines) => (lines.length ? [`${key}:`, ...lines.map((each) => `  ${each}`)] : []);
  const item = (lines) => lines.map((each, i) => (i ? "  " : "- ") + each);
  const row = (from, others) => others.flatMap((other) => line(name(other), valueOf(from, other)));
  const matrix = (clusters) => clusters.flatMap((from, i) => block(name(from), row(from, clusters.slice(0, i))));

  const mergeLines = (step) => {
    if (!step.parts || (step.isForced && !work.heights[step.cluster] && labels.length === 2)) return [];
    const others = step.after.filter((cluster) => cluster !== step.cluster);
    const cells = !asks.updates ? [] : asks.wholeMatrices ? matrix(step.after) : row(step.cluster, others);
    return [`merge: ${sum(step.parts)}`, ...line("height", work.heights[step.cluster]), ...block("distances", cells)];
  };
  const roundLines = (cluster, { rest, splinter, move }) => [
    ...block("values", pointsOf(rest).flatMap((p) => line(name(String(p)), work.values[roundKey(cluster, splinter, p)]))),
    ...(move ? [`move: ${move === "none" ? "none" : name(move)}`] : []),
  ];
  const splitLines = (step) => {
    const details = [
      ...line("diameter", work.heights[step.cluster]),
      ...block("rounds", step.rounds.flatMap((round) => item(roundLines(step.cluster, round)))),
      ...(step.parts ? [`into: ${sum(step.parts)}`] : []),
    ];
    return step.cluster && (details.length || !step.isForced) ? [`split: ${name(step.cluster)}`, ...details] : [];
  };

  const steps = stepsOf(exercise, work);
  const partsOf = new Map(steps.filter((step) => step.parts).map((step) => [step.cluster, step.parts]));
  const nested = (cluster) => {
    const children = partsOf.get(cluster) ?? pointsOf(cluster).map(String);
    return isPoint(cluster) ? labels[cluster] : `(${children.map(nested).join(", ")})`;
  };
  const tops = asks.divisive ? steps[0]?.before : steps.at(-1)?.after ?? steps.at(-1)?.before;
  const tree = asks.dendrogram && partsOf.size ? tops.map(nested).join(", ") : "";
  const cutLines = (key) => {
    const groups = new Map();
    for (const [point, group] of Object.entries(work.cuts[key] ?? {})) {
      if (group) groups.set(group, joined(groups.get(group), point));
    }
    const braced = inOrder([...groups.values()]).map((cluster) => `{${pointsOf(cluster).map((p) => labels[p]).join(", ")}}`);
    return line(key, braced.join(" + "));
  };
  return [
    ...(asks.start ? block("distances", matrix(range(labels.length).map(String))) : []),
    ...block("steps", steps.filter((step) => step.isAsked).flatMap((step) => item((asks.divisive ? splitLines : mergeLines)(step)))),
    ...line("dendrogram", tops?.length > 1 && tree ? `(${tree})` : tree),
    ...cutLines("cut_height"),
    ...cutLines("cut_count"),
    ...line("cophenetic", work.cophenetic),
  ];
}

function answerText(sheet) {
  const parts = sheet.exercises.map((exercise, i) => [
    ...exercise.statement,
    ...answerLines(exercise, sheet.works[i], (a, b) => cellText(sheet, i, a, b)),
  ]);
  const listed = parts.flatMap((lines) => lines.map((each, i) => (i ? "    " : "  - ") + each));
  const student = sheet.student ? [`student: ${JSON.stringify(sheet.student)}`] : [];
  return [...sheet.stamp, ...student, ...(parts.length > 1 ? ["exercises:", ...listed] : parts[0]), ""].join("\n");
}

// A matrix cell: given with the problem, or typed here, or typed for the exercise whose start this one shares.
function cellText(sheet, index, a, b) {
  const { given, asks } = sheet.exercises[index];
  if (isPoint(a) && isPoint(b)) {
    if (given && asks.givenApplies) return given[Math.max(a, b)][Math.min(a, b)];
    if (asks.sharesStart && asks.givenApplies === sheet.exercises[index - 1]?.asks.givenApplies) return cellText(sheet, index - 1, a, b);
  }
  return sheet.works[index].values[cellKey(a, b)] ?? "";
}

// Comments and spacing do not count, so a file that came back with feedback still opens.
function checksum(text) {
  const content = text.replace(/(^|\s)#.*/gm, "").replace(/\s/g, "");
  return [...content].reduce((sum, character) => (sum * 31 + character.codePointAt(0)) % 1000000007, 0);
}

function savedText(sheet) {
  const text = answerText(sheet);
  const state = JSON.stringify({ of: sheet.key, who: sheet.student, works: sheet.works, sum: checksum(text) });
  return `${text}\n# The next line lets the answer page reopen this file. It is never marked.\n${STATE_MARK}${state}\n`;
}

// The state in a file that this page saved, or null if it saved no such file or the file was edited since.
function savedState(text) {
  try {
    const state = JSON.parse(text.split(/\r?\n/).find((line) => line.startsWith(STATE_MARK)).slice(STATE_MARK.length));
    return state.sum === checksum(text) && Array.isArray(state.works) ? state : null;
  } catch {
    return null;
  }
}
