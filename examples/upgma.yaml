# UPGMA as biology teaches it: each node at half the distance, and a length on every branch.
title: A tree by UPGMA
exercises:
  - method: average
    given: distances
    heights: half
    items: species
    labels: [Otter, Badger, Stoat, Marten, Mink]
    ask: [tree_heights]
