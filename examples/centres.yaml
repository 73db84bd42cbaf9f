# The members and the centroid of the new cluster at each step.
title: Clustering customers
exercises:
  - method: centroid
    size: 5
    items: customers
    columns: [Visits, Purchases]
    ask: [merges, centres]
