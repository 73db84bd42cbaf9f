# From aligned DNA to distances, and then choose the tree.
title: From sequences to a tree
exercises:
  - method: average
    given: sequences
    items: species
    labels: [Wren, Robin, Finch, Swift, Heron]
    ask: [distances, which_tree]
