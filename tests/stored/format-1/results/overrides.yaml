s004: {total: 40, reason: Marked on paper.}
