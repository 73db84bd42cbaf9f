# Six points given by their distances, from a single-link tutorial.
problem:
  method: single
  labels: [A, B, C, D, E, F]
  distances:
    - [0, 4, 25, 24, 9, 7]
    - [4, 0, 21, 20, 5, 3]
    - [25, 21, 0, 1, 16, 18]
    - [24, 20, 1, 0, 15, 17]
    - [9, 5, 16, 15, 0, 2]
    - [7, 3, 18, 17, 2, 0]
