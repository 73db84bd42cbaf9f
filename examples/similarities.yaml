# Complete linkage on a matrix of similarities.
# A student who first turns them into distances of 1 - similarity loses nothing.
title: Clustering documents
exercises:
  - method: complete
    given: similarities
    size: 5
    items: documents
    labels: [p1, p2, p3, p4, p5]
