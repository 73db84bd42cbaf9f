# Ward's method, with the total within-cluster sum of squares as the height.
title: Ward's method
exercises:
  - method: ward
    ward_height: total
    size: 5
    ask: [tree_heights]
