title: Stored set
seed: 1
exercises:
  - {method: average, given: sequences, heights: half, labels: [Wren, Robin, Finch, Swift], ask: [distances, tree_heights]}
  - {method: complete, given: counts, size: 4, items: sites, ask: [steps: 1, cut_count: [2, 3]]}
  - {method: ward, ward_height: total, size: 4, columns: [Visits, Purchases], ask: [merges, centres]}
  - {method: single, given: binary, size: 5, ask: [which_tree]}
  - {given: tree, size: 6, ask: [which_cut, explain: Why?]}
  - problem: {method: single, distances: [[0, 4, 9], [4, 0, 7], [9, 7, 0]]}
    vary: true
