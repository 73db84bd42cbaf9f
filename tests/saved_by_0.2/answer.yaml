set: set-fd77736dac
variant: v-c6b79e6603
student: "S1001"
exercises:
  - exercise: "1"
    problem:
      method: average
      metric: euclidean
      points: {A: [5, 0], B: [6, 3], C: [5, 2], D: [4, 6]}
    ask: {distances: true, merges: true, updates: true, dendrogram: true, cut_count: 2, cophenetic: [A, C]}
    out_of: 50
    distances:
      B:
        A: sqrt(5)
    steps:
      - merge: A + C
        height: 7/3
        distances:
          B: 4
    dendrogram: ((A, C), B, D)
    cut_count: "{A} + {B}"
    cophenetic: 2.5
  - exercise: "2"
    problem:
      method: divisive
      metric: euclidean
      points: {A: [1, 1], B: [6, 5], C: [2, 0], D: [6, 6]}
    out_of: 50
    steps:
      - split: ABCD
        rounds:
          - values:
              B: 3.5
            move: B

# The next line lets the answer page reopen this file. It is never marked.
# page: {"of":"set-fd77736dac:v-c6b79e6603","who":"S1001","works":[{"values":{"0|1":"sqrt(5)","0.2|1":"4"},"heights":{"0.2":"7/3"},"plan":[["0","2"]],"moves":{},"halves":{},"cuts":{"cut_count":{"0":"1","1":"2"}},"cophenetic":"2.5"},{"values":{"0.1.2.3//1":"3.5"},"heights":{},"plan":[],"moves":{"0.1.2.3/":"1"},"halves":{},"cuts":{},"cophenetic":""}],"sum":940495889}
