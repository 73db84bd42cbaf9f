# An answer with one slip, in d(AB, D). Try: dendrograde check examples/answer.yaml
problem:
  method: average
  points: {A: [1, 1], B: [2, 2], C: [5, 6], D: [8, 2]}
distances: |
  |   | A   | B | C |
  | B | √2  |   |   |
  | C | √41 | 5 |   |
  | D | 5√2 | 6 | 5 |
steps:
  - merge: A + B
    height: sqrt(2)
    distances:
      C: (6.40 + 5)/2 = 5.70
      D: 6.04
  - merge: C + D
    height: 5
    distances:
      AB: 5.87
  - merge: AB + CD
    height: 5.87
dendrogram: ((A, B), (C, D))
