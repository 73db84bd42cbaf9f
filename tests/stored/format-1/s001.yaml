set: set-2ef84c9db9
variant: v-e644912d87
student: s001
exercises:

  - exercise: "1a"
    problem:
      method: average
      metric: euclidean
      points: {A: [3, 1], B: [0, 1], C: [3, 2], D: [5, 4]}
    ask: {distances: true, merges: true, updates: true, dendrogram: true, cut_count: 2, cut_height: 3.6, cophenetic: [A, B]}
    out_of: 16.6667
    distances: |
      |   | A         | B         | C         |
      | B | 3         |
      | C | 1         | sqrt(10)  |
      | D | sqrt(13)  | sqrt(34)  | 2*sqrt(2) |
    steps:
      - merge: A + C
        height: 1
        distances:
          B: (3 + sqrt(10))/2
          D: (2*sqrt(2) + sqrt(13))/2
      - merge: AC + B
        height: (3 + sqrt(10))/2
        distances:
          D: 5.226
      - merge: ABC + D
        height: 5.226
    dendrogram: (((A, C), B), D)
    cut_height: ABC + D
    cut_count: ABC + D
    cophenetic: (3 + sqrt(10))/2

  - exercise: "1b"
    problem:
      method: ward
      ward_height: increase
      metric: euclidean
      points: {A: [3, 1], B: [0, 1], C: [3, 2], D: [5, 4]}
    ask: {distances: true, merges: true, updates: true, dendrogram: true, cut_count: 2, cut_height: 3.6, cophenetic: [A, B]}
    shares_start: true
    out_of: 16.6667
    steps:
      - merge: A + C
        height: 0.5
        distances:
          B: 37/6
          D: 41/6
      - merge: AC + B
        height: 37/6
        distances:
          D: 14.492
      - merge: ABC + D
        height: 14.492
    dendrogram: (((A, C), B), D)
    cut_height: AC + B + D
    cut_count: ABC + D
    cophenetic: 37/6

  - exercise: "2"
    problem:
      method: divisive
      labels: [A, B, C, D]
      distances:
        - [0, 4, 1, 5]
        - [4, 0, 5, 2]
        - [1, 5, 0, 6]
        - [5, 2, 6, 0]
    rubric: {weights: {distances: 20.0, merges: 50.0, updates: 30.0, dendrogram: 15.0, cut: 10.0, cophenetic: 10.0}, exact: true}
    out_of: 33.3333
    steps:
      - split: ABCD
        diameter: 6
        rounds:
          - values:
              A: 10/3
              B: 4.662
              C: 4
              D: 13/3
            move: B
          - values:
              A: -1
              C: -1.5
              D: 3.5
            move: D
          - values:
              A: -3.5
              C: -4.5
            move: none
        into: AC + BD
      - split: BD
        diameter: 2
        into: B + D
      - split: AC
        diameter: 1
        into: A + C
    dendrogram: ((A, C), (B, D))

  - exercise: "3"
    problem:
      method: complete
      metric: euclidean
      points: {"NO": [0.5, 1], "p 2": [2, "1/3"], "010": [7, 4]}
    out_of: 33.3333
    distances: |
      |     | NO          | p 2         |
      | p 2 | sqrt(97)/6  |
      | 010 | sqrt(205)/2 | sqrt(346)/3 |
    steps:
      - merge: NO + p 2
        height: sqrt(97)/6
        distances:
          "010": 7.943
      - merge: NO,p 2 + 010
        height: 7.943
    dendrogram: ((NO, p 2), 010)

  - exercise: "4"
    problem:
      method: single
      labels: [A, B, C]
      similarities:
        - [1, 0.4, 0.25]
        - [0.4, 1, 0.84]
        - [0.25, 0.84, 1]
    out_of: 0
    steps:
      - merge: B + C
        height: 0.84
        distances:
          A: 0.552
      - merge: A + BC
        height: 0.552
    dendrogram: (A, (B, C))
