// The plot that Python drew, with clusters outlined on it and its points made clickable.

const CLUSTER_COLOURS = ["#2f7de1", "#e0801c", "#2a9d62", "#b0479f", "#a88a00", "#1a9fb0"];

function convexHull(places) {
  const sorted = [...places].sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  const turn = (o, p, q) => (p[0] - o[0]) * (q[1] - o[1]) - (p[1] - o[1]) * (q[0] - o[0]);
  const side = (list) => {
    const hull = [];
    for (const place of list) {
      while (hull.length > 1 && turn(hull.at(-2), hull.at(-1), place) <= 0) hull.pop();
      hull.push(place);
    }
    return hull;
  };
  return [...side(sorted), ...side([...sorted].reverse())];
}

// How many outlines lie one inside another within this one.
function nesting(cluster, clusters) {
  const inner = clusters.filter((other) => other !== cluster && without(other, cluster) === "");
  return new Set(inner.map((other) => pointsOf(other).length)).size;
}

function outlineOf(cluster, places, margin) {
  const ring = ([x, y]) =>
    range(24).map((i) => [x + margin * Math.cos((i * Math.PI) / 12), y + margin * Math.sin((i * Math.PI) / 12)]);
  const corners = convexHull(pointsOf(cluster).flatMap((point) => ring(places[point])));
  const colour = CLUSTER_COLOURS[pointsOf(cluster)[0] % CLUSTER_COLOURS.length];
  return shape("polygon", {
    points: corners.join(" "),
    fill: colour,
    "fill-opacity": 0.1,
    stroke: colour,
    "stroke-width": 0.8,
  });
}

// `picking` is `{picked, pick(point)}`, if points can be clicked.
function plotsOf(exercise, clusters, picking = null) {
  const outlined = clusters.filter((cluster) => !isPoint(cluster) && cluster !== everythingOf(exercise));
  return exercise.plots.map(({ svg, places }) => {
    const plot = rendered(svg, { class: "plot" });
    const outlines = outlined.map((cluster) =>
      outlineOf(cluster, places, 5.5 + 2 * Math.min(nesting(cluster, outlined), 5)),
    );
    plot.firstChild.prepend(...outlines);
    if (picking) plot.firstChild.append(...places.map((place, point) => pointTarget(exercise, place, point, picking)));
    return plot;
  });
}

function pointTarget(exercise, [cx, cy], point, { picked, pick }) {
  const look = overlaps(picked, String(point)) ? "target picked" : "target";
  return shape("circle", {
    cx,
    cy,
    r: 8,
    class: look,
    "data-point": exercise.labels[point],
    onclick: () => pick(String(point)),
  });
}
