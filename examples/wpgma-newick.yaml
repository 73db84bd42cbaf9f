# WPGMA with half heights, handed in as a Newick string.
title: A tree by WPGMA
exercises:
  - method: weighted
    given: distances
    heights: half
    size: 5
    items: taxa
    ask: [tree_heights]
    instructions: Write your tree in Newick form, with its branch lengths.
