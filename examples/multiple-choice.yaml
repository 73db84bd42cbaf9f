# Multiple choice: pick the dendrogram, find the cut that cannot occur, and name the linkage.
title: Reading dendrograms
exercises:
  - {method: complete, given: distances, size: 6, ask: [which_tree]}
  - {given: tree, size: 7, ask: [which_cut]}
  - {method: average, given: distances, size: 5, ask: [which_method]}
