# Mining of Massive Datasets, exercise 7.2.2(a). Its ties allow 192 merge orders.
problem:
  method: single
  points:
    A: [4, 10]
    B: [7, 10]
    C: [4, 8]
    D: [6, 8]
    E: [12, 6]
    F: [10, 5]
    G: [11, 4]
    H: [3, 4]
    I: [9, 3]
    J: [12, 3]
    K: [2, 2]
    L: [5, 2]
