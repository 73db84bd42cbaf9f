set: set-a6f64f21f3
variant: v-f3cb91b8ee
student: s001
exercises:

  - exercise: "1"
    problem:
      method: average
      heights: half
      metric: hamming
      sequences: {Wren: AGCGAGATTCATAAG, Robin: AGCGAGATTGATTTC, Finch: GGAGCCACTCACCGC, Swift: AGCGAGATTCATAAC}
    ask: {distances: true, merges: false, updates: false, dendrogram: true, tree_heights: true}
    out_of: 16.6667
    distances: |
      |       | Wren    | Robin   | Finch   |
      | Robin | 4       |
      | Finch | 10.26   | 9       |
      | Swift | 1       | 3       | 8       |
    dendrogram: "(((Wren:0.5, Swift:0.5):1.25, Robin:1.75):2.79, Finch:4.54)"

  - exercise: "2"
    problem:
      method: complete
      items: sites
      metric: braycurtis
      counts: {A: [0, 4, 3, 3], B: [1, 1, 9, 0], C: [0, 5, 6, 3], D: [0, 7, 5, 3]}
    ask: {distances: true, merges: true, updates: true, dendrogram: false, steps: 1, cut_count: [2, 3]}
    rubric: {decimals: 3}
    out_of: 16.6667
    distances: |
      |   | A       | B       | C       |
      | B | 0.619   |
      | C | 0.167   | 0.543   |
      | D | 0.2     | 0.538   | 0.103   |
    steps:
      - merge: C + D
        height: 0.103
        distances:
          A: 0.2
          B: 0.543
    cut_count_a: ACD + B
    cut_count_b: A + B + CD

  - exercise: "3"
    problem:
      method: ward
      ward_height: total
      columns: [Visits, Purchases]
      metric: euclidean
      points: {A: [5, 2], B: [6, 10], C: [2, 3], D: [7, 3]}
    ask: {distances: false, merges: true, updates: false, dendrogram: false, centres: true}
    out_of: 16.6667
    steps:
      - merge: A + D
        height: 2.5
        centre: (6, 2.5)
      - merge: AD + C
        height: 13.33
        centre: (14/3, 8/3)
      - merge: ACD + B
        height: 56.8
        centre: (5, 4.5)

  - exercise: "4"
    problem:
      method: single
      metric: jaccard
      binary: {A: [1, 0, 1, 1, 1, 1, 1, 1, 1, 0], B: [0, 1, 0, 0, 0, 0, 1, 0, 0, 1], C: [0, 1, 0, 1, 0, 0, 1, 1, 1, 1], D: [0, 0, 1, 1, 0, 0, 0, 1, 0, 0], E: [0, 0, 0, 1, 0, 0, 1, 1, 1, 1]}
    ask: {distances: false, merges: false, updates: false, dendrogram: false, which_tree: {options: [[[A, [[B, E, 0.167], C, 0.5], 0.556], D, 0.625], [[A, [B, [C, E, 0.167], 0.5], 0.556], D, 0.625], [[A, [B, [C, E, 0.091], 0.333], 0.385], D, 0.455], [[A, [[B, E, 0.091], C, 0.333], 0.385], D, 0.455]]}}
    rubric: {decimals: 3}
    out_of: 16.6667
    which_tree: 2

  - exercise: "5"
    problem:
      labels: [A, B, C, D, E, F]
      tree: [[A, F, 9], [[B, D, 6], [C, E, 10], 11], 26]
    ask: {distances: false, merges: false, updates: false, dendrogram: false, which_cut: {options: [[[A, F], [B, D], [C], [E]], [[A], [B, D], [C], [E], [F]], [[A, B, D, F], [C, E]], [[A, F], [B, D], [C, E]]]}, explain: "Why?"}
    out_of: 16.6667
    which_cut: 3
    explain: One cluster of it is split across two branches.

  - exercise: "6"
    problem:
      method: single
      labels: [A, B, C]
      distances:
        - [0, 4, 9]
        - [4, 0, 12]
        - [9, 12, 0]
    out_of: 16.6667
    steps:
      - merge: A + B
        height: 4
        distances:
          C: 10.61
      - merge: AB + C
        height: 10.61
    dendrogram: ((A, B), C)
