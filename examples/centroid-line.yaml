# Centroid linkage on a number line.
# Each student gets other numbers, with the same shape of tree as these.
title: Centroids on a line
exercises:
  - problem: {method: centroid, points: [2, 5, 11, 20, 33, 48]}
    vary: true
    ask: [merges, dendrogram]
