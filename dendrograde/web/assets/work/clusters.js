// Clusters. One is its sorted point numbers joined by dots, such as "0.2"; no cluster at all is "".

const range = (count) => Array.from({ length: count }, (_, i) => i);
const pointsOf = (cluster) => (cluster ? cluster.split(".").map(Number) : []);
const clusterOf = (points) => [...new Set(points)].sort((a, b) => a - b).join(".");
const singletonsOf = (cluster) => pointsOf(cluster).map(String);
const everythingOf = (exercise) => clusterOf(range(exercise.labels.length));
const isPoint = (cluster) => !cluster.includes(".");
const joined = (...clusters) => clusterOf(clusters.flatMap(pointsOf));
const without = (cluster, gone) => clusterOf(pointsOf(cluster).filter((point) => !pointsOf(gone).includes(point)));
const overlaps = (a, b) => without(a, b) !== a;
const inOrder = (clusters) => [...clusters].sort((a, b) => pointsOf(a)[0] - pointsOf(b)[0]);

const labelsOf = (exercise, cluster) => pointsOf(cluster).map((point) => exercise.labels[point]);
const clusterNamed = (exercise, labels) => clusterOf(labels.map((label) => exercise.labels.indexOf(label)));

function nameOf(exercise, cluster) {
  const isLetters = exercise.labels.every((label) => /^\p{L}$/u.test(label));
  return labelsOf(exercise, cluster).join(isLetters ? "" : ",");
}

// Each pair once, as the cells of a lower triangle are read: [row, column].
const pairsOf = (clusters) => clusters.flatMap((row, i) => clusters.slice(0, i).map((column) => [row, column]));
