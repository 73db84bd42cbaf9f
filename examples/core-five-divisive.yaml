# A divisive example from lecture slides, on the matrix of Johnson and Wichern's example 12.3.
problem:
  method: divisive
  labels: [a, b, c, d, e]
  distances:
    - [0, 9, 3, 6, 11]
    - [9, 0, 7, 5, 10]
    - [3, 7, 0, 9, 2]
    - [6, 5, 9, 0, 8]
    - [11, 10, 2, 8, 0]
