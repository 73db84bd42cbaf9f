// The plot with its clusters shaded, and a dendrogram of whatever joins have been made so far.

const CLUSTER_COLOURS = ["#2f7de1", "#e0801c", "#2a9d62", "#b0479f", "#c9a400", "#1a9fb0"];
const colourOf = (cluster) => CLUSTER_COLOURS[pointsOf(cluster)[0] % CLUSTER_COLOURS.length];

function outline(places) {
  const sorted = [...places].sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  const turn = (o, p, q) => (p[0] - o[0]) * (q[1] - o[1]) - (p[1] - o[1]) * (q[0] - o[0]);
  const side = (list) =>
    list.reduce((hull, place) => {
      while (hull.length > 1 && turn(hull.at(-2), hull.at(-1), place) <= 0) hull.pop();
      return [...hull, place];
    }, []);
  return [...side(sorted), ...side(sorted.reverse())];
}

function plotsOf(exercise, clusters) {
  return exercise.plots.map(({ svg, places }) => {
    const plot = rendered(svg);
    const shades = clusters.filter((cluster) => !isPoint(cluster)).map((cluster) => {
      const corners = outline(pointsOf(cluster).map((point) => places[point]));
      const colour = colourOf(cluster);
      const style = { fill: colour, stroke: colour, "stroke-width": 13, "stroke-linejoin": "round", opacity: 0.22 };
      return shape("polygon", { points: corners.join(" "), ...style });
    });
    plot.firstChild.prepend(...shades);
    return plot;
  });
}

// Only for drawing to scale, and only for simple forms such as 2.5, 7/3 or 3√2/2. Otherwise NaN.
function roughly(text) {
  const simple = /^([\d.]+)?\*?(?:√\(?([\d.]+)\)?)?(?:\/([\d.]+))?$/;
  const match = simple.exec(tidied(text).replace(/\s/g, "").replace(",", "."));
  return match?.[1] || match?.[2] ? ((match[1] ?? 1) * Math.sqrt(match[2] ?? 1)) / (match[3] ?? 1) : NaN;
}

// Joins run from the leaves up: {parts, cluster, text, level, isFaint}. A part with no join of its own is a row of points.
function dendrogramOf(exercise, joins, tops, cut = null) {
  const partsOf = new Map(joins.map((join) => [join.cluster, join.parts]));
  const leavesOf = (cluster) => partsOf.get(cluster)?.flatMap(leavesOf) ?? pointsOf(cluster);
  const leaves = tops.flatMap(leavesOf);
  const isScaled = joins.length > 0 && joins.every((join) => Number.isFinite(join.level));
  const levels = joins.map((join, i) => (isScaled ? join.level : i + 1));
  const [least, most] = [Math.min(...levels), Math.max(...levels)];
  const falls = isScaled && exercise.asks.similarity;
  const [base, peak] = falls ? [most + (most - least || 1) / 6, least] : [0, isScaled ? most : exercise.labels.length - 1];
  const [width, top, bottom] = [320, 16, 165];
  const spacing = (width - 16) / leaves.length;
  const longest = Math.max(...exercise.labels.map((label) => label.length)) * 7.5;
  const isTurned = longest > spacing;
  const yOf = (level) => bottom - ((bottom - top) * (level - base)) / (peak - base || 1);
  const xOf = (point) => 10 + spacing * (leaves.indexOf(point) + 0.5);
  const feet = new Map();
  const footOf = (cluster) => feet.get(cluster) ?? [(xOf(leavesOf(cluster)[0]) + xOf(leavesOf(cluster).at(-1))) / 2, bottom];
  const branches = [];
  const captions = [];
  joins.forEach((join, i) => {
    const [[x1, y1], [x2, y2]] = join.parts.map(footOf);
    const y = yOf(levels[i]);
    feet.set(join.cluster, [(x1 + x2) / 2, y]);
    const d = `M${x1} ${y1}V${y}H${x2}V${y2}`;
    branches.push(shape("path", { d, fill: "none", stroke: join.isFaint ? "#d5dbe3" : "#1d4e89", "stroke-width": 1.8 }));
    if (join.isFaint) return;
    const halo = { stroke: "#fff", "stroke-width": 3, "paint-order": "stroke", "font-size": 10, fill: "#566070" };
    const text = tidied(join.text).length > 8 && join.level ? join.level.toFixed(2) : tidied(join.text).slice(0, 8);
    captions.push(shape("text", { x: (x1 + x2) / 2 - 2.5, y: y - 3.5, "text-anchor": "end", ...halo }, text));
  });
  const unsplit = joins.flatMap((join) => join.parts).filter((part) => !isPoint(part) && !partsOf.has(part));
  const rows = unsplit.map((part) => {
    const d = `M${xOf(leavesOf(part)[0])} ${bottom}H${xOf(leavesOf(part).at(-1))}`;
    return shape("path", { d, stroke: "#7d8896", "stroke-width": 1.8 });
  });
  const names = leaves.map((point) => {
    const transform = `translate(${xOf(point)} ${bottom + (isTurned ? 6 : 15)})${isTurned ? " rotate(-90) translate(0 4)" : ""}`;
    return shape("text", { transform, "text-anchor": isTurned ? "end" : "middle", "font-size": 12 }, exercise.labels[point]);
  });
  const cutLine = cut !== null && shape("path", { d: `M0 ${yOf(cut)}H${width}`, stroke: "#a82018", "stroke-dasharray": "5 3" });
  const told = joins.filter((join) => !join.isFaint).map((join) => join.parts.map((part) => nameOf(exercise, part)).join(" with "));
  const frame = { viewBox: `0 0 ${width} ${bottom + (isTurned ? longest + 8 : 22)}`, role: "img" };
  return shape("svg", { ...frame, "aria-label": `Dendrogram: ${told.join("; ") || "no joins yet"}` }, rows, branches, captions, names, cutLine);
}
