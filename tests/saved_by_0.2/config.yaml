title: Homework 3
seed: 7
exercises:
  - {method: average, size: 4, ask: [cut_count, cophenetic]}
  - {method: divisive, size: 4}
