# The same points under three metrics, and a question for a person to mark.
title: Does the metric matter?
exercises:
  - method: single
    size: 5
    items: cases
    ask:
      - distances
      - dendrogram
      - compare: [{metric: manhattan}, {metric: chebyshev}]
      - explain: Which joins change with the metric, and why?
