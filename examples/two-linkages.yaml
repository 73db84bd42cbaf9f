# Two dendrograms of one small matrix, with their heights and a cut of each.
# Then a tree with its leaves moved.
title: Complete and single linkage
exercises:
  - method: complete
    given: distances
    size: 4
    items: observations
    ask: [dendrogram, tree_heights, cut_count: 2, compare: single]
    points: 80
  - given: tree
    size: 5
    items: observations
    ask: [same_tree]
