# What to set. Then run:  dendrograde generate config.yaml --roster roster.csv --out set
title: Homework 3
# instructions: Due on Friday at noon.
# seed: 7                   # left out, a random one is stored, so next year differs

exercises:
  - method: single          # complete, average, weighted, centroid, median, ward, divisive
    size: 6                 # 3 to 20 points
    dimensions: 2           # 1, 2 or 3
    metric: euclidean       # sqeuclidean, manhattan, chebyshev, cosine
    distances: sqrt         # integer: all of them; integer-merges: every merge height
    ties: forbid            # allow, require
    # given: distances      # in place of points; or similarities, sequences, binary, counts, tree
    # grid: 20              # left out, the smallest that serves the class
    # features: [outlier]   # chaining, outlier, inversion
    # ask: [distances, merges, updates, dendrogram, cut_count, cophenetic, compare: complete]
    # points: 60            # left out, exercises share 100
    # void: true            # issued, but no longer counted

  # Your own problem, the same for everyone:
  # - problem: {method: complete, points: {A: [1, 1], B: [2, 3], C: [7, 4]}}

# rubric:
#   weights: {distances: 20, merges: 35, updates: 30, dendrogram: 15}
#   follow_through: 1       # the share of a mark earned by work that follows from a slip
#   penalties: {half-heights: 0}   # the share of the score that a misconception costs
#   decimals: 2
#   exact: false            # true: a rounded value loses its mark
#   whole_matrices: false   # true: every update must recopy the old cells

# self_check: hints         # or full: what `check` tells students about their own handout
# versions: 4               # a few lettered versions with marking keys, for an exam
# blanks: [matrices, axes]  # room to work on the worksheet; versions have it unless this is none
# paper: letter             # or a4
# font: MyFont.ttf          # for scripts that the built-in font lacks
