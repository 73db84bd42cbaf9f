# Counts of species at some sites: Bray-Curtis dissimilarities, then group average.
title: Comparing shores
exercises:
  - method: average
    given: counts
    metric: braycurtis
    items: sites
    labels: [Cove, Reef, Pier, Bar, Point]
    columns: [Limpet, Mussel, Whelk, Crab]
    ask: [cut_count: 2]
