s004: {total: 40, reason: Marked on paper.}
s001: {parts: {5 explain: 6}, comments: {5 explain: Say which.}}
