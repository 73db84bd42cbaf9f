// A dendrogram of whatever joins have been made so far. Joins run from the leaves up.
//
// A join is `{parts, cluster, text, level, isFaint, isWrong}`. A part with no join of its own is a row of points.

const TREE_FRAME = { width: 320, top: 16, bottom: 165 };

// The order of the leaves, and where each cluster stands among them: 0 is the first leaf.
function treeLayout(joins, tops) {
  const partsOf = new Map(joins.map((join) => [join.cluster, join.parts]));
  const leavesOf = (cluster) => partsOf.get(cluster)?.flatMap(leavesOf) ?? singletonsOf(cluster);
  const leaves = tops.flatMap(leavesOf);
  const endsOf = (cluster) => {
    const parts = partsOf.get(cluster) ?? singletonsOf(cluster);
    return [parts[0], parts.at(-1)].map(middleOf);
  };
  const middleOf = (cluster) =>
    isPoint(cluster) ? leaves.indexOf(cluster) : endsOf(cluster).reduce((a, b) => (a + b) / 2);
  return { leaves, endsOf, middleOf };
}

// To scale, as far as the heights are simple numbers. A join with no such height stands a little above its parts.
function treeLevels(exercise, joins) {
  const sign = exercise.asks.similarity ? -1 : 1; // similarities fall as the tree rises
  const known = joins.map((join) => sign * join.level).filter(Number.isFinite);
  const [least, most] = known.length ? [Math.min(...known), Math.max(...known)] : [0, 0];
  const gap = ((sign > 0 ? most : most - least) || 1) / 6;
  const base = sign > 0 ? 0 : least - gap;
  const levels = new Map();
  for (const { cluster, parts, level } of joins) {
    const aboveParts = Math.max(...parts.map((part) => levels.get(part) ?? base)) + gap;
    levels.set(cluster, Number.isFinite(level) ? sign * level : aboveParts);
  }
  const peak = Math.max(base + gap * 3, ...levels.values());
  const { top, bottom } = TREE_FRAME;
  const yAt = (level) => bottom - ((bottom - top) * (level - base)) / (peak - base);
  const yOfCluster = new Map([...levels].map(([cluster, level]) => [cluster, yAt(level)]));
  return { yOf: (height) => yAt(sign * height), yOfCluster };
}

function dendrogramOf(exercise, joins, tops, cut = null) {
  const { width, bottom } = TREE_FRAME;
  const { leaves, endsOf, middleOf } = treeLayout(joins, tops);
  const { yOf, yOfCluster } = treeLevels(exercise, joins);
  const spacing = (width - 16) / leaves.length;
  const xOf = (position) => 10 + spacing * (position + 0.5);
  const footOf = (cluster) => [xOf(middleOf(cluster)), yOfCluster.get(cluster) ?? bottom];
  const branches = joins.map(({ parts, cluster, isFaint, isWrong }) => {
    const [[x1, y1], [x2, y2]] = parts.map(footOf);
    const look = `branch${isFaint ? " faint" : ""}${isWrong ? " mistaken" : ""}`;
    return shape("path", { d: `M${x1} ${y1}V${yOfCluster.get(cluster)}H${x2}V${y2}`, class: look });
  });
  const unsplit = joins.flatMap((join) => join.parts).filter((part) => !isPoint(part) && !yOfCluster.has(part));
  const rows = unsplit.map((part) =>
    shape("path", {
      d: `M${endsOf(part)
        .map((end) => `${xOf(end)} ${bottom}`)
        .join("L")}`,
      class: "unsplit",
    }),
  );
  const made = joins.filter((join) => !join.isFaint);
  const captions = made.map((join) => heightCaption(join, footOf(join.cluster)));
  const longest = Math.max(...exercise.labels.map((label) => label.length)) * 7.5;
  const isTurned = longest > spacing;
  const names = leaves.map((leaf, i) => leafName(exercise.labels[leaf], xOf(i), isTurned));
  const cutLine = cut !== null && shape("path", { d: `M0 ${yOf(cut)}H${width}`, class: "cut" });
  const told = made.map((join) => join.parts.map((part) => nameOf(exercise, part)).join(" with ")).join("; ");
  const frame = { viewBox: `0 0 ${width} ${bottom + (isTurned ? longest + 8 : 22)}`, role: "img", class: "tree" };
  return shape(
    "svg",
    { ...frame, "aria-label": `Dendrogram: ${told || "no joins yet"}` },
    rows,
    branches,
    captions,
    names,
    cutLine,
  );
}

function heightCaption({ text, level }, [x, y]) {
  let shown = tidied(text);
  if (shown.length > 8) shown = Number.isFinite(level) ? `≈${Number(level.toPrecision(4))}` : "…";
  return shape("text", { x: x - 2.5, y: y - 3.5, class: "height" }, shown);
}

function leafName(label, x, isTurned) {
  const { bottom } = TREE_FRAME;
  const transform = isTurned ? `translate(${x + 4} ${bottom + 6}) rotate(-90)` : `translate(${x} ${bottom + 15})`;
  return shape("text", { transform, "text-anchor": isTurned ? "end" : "middle", "font-size": 12 }, label);
}
