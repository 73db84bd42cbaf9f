title: Stored set
seed: 1
exercises:
  - {method: average, size: 4, ask: [cut_height, cut_count, cophenetic, compare: ward], ward_height: increase}
  - {method: divisive, size: 4, given: distances, rubric: {exact: true, weights: {merges: 50}}}
  - problem: {method: complete, points: {"NO": [0.5, 1], p 2: [2, 1/3], "010": [7, 4]}}
  - {method: single, size: 3, given: similarities, void: true}
