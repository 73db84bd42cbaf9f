"""The fixed sentences of feedback. None holds a number or a cluster, so any of them may be shown at any time."""

from typing import NamedTuple


class Slip(NamedTuple):
    title: str
    explanation: str


# Slips that are plain from one instance. They cost only their own marks.
SLIPS = {
    "miscopied-cell": Slip("Miscopied a cell", "A value changed when it was copied."),
    "not-exact": Slip("Rounded an exact value", "This exercise asks for exact values: keep roots and fractions."),
    "stopped-early": Slip("Stopped a split early", "Keep moving, one a round, until no difference is above 0."),
    "not-widest": Slip("Split a narrower cluster", "Always split the cluster with the largest diameter."),
    # Behind a wrong option of a multiple choice, whose question has more to say.
    "swapped-names": Slip("Mixed up two names", "Check which row and column each value is in."),
    "wrong-pair": Slip("Joined the wrong pair", "Look through the whole matrix at every step."),
    "mistook-linkage": Slip("Mistook one linkage for another", "Work out one join's height by each linkage."),
    "misread-cut": Slip("Misread a cut", "A cut goes by the heights of the joins."),
    "read-leaf-order": Slip("Went by the order of the leaves", "Only a join makes a cluster."),
}

REASONS = {
    "asymmetric": "The two halves of your matrix disagree here.",
    "miscopied": "This cell does not change at this step, so it should be copied as it was.",
    "not-whole": "This exercise asks for the whole matrix after each merge, old cells too.",
    "impossible": "It does not join two of the clusters that exist at this step.",
    "lumped": "Several clusters can merge at once only when they all join at the same height.",
    "not-a-cluster": "It is not one of the clusters that can be split at this step.",
    "not-a-move": "A move takes one that has not yet left, and the first round always has one.",
    "not-halves": "The two halves must hold all of the cluster between them, and share nothing.",
    "too-few-decimals": "It is rounded too coarsely: keep the decimals that the exercise asks for.",
}

# Hint 2, by part and kind: what sort of slip it is.
KINDS_OF_SLIP = {
    ("distances", "cell"): "It is a slip in measuring: check the data of these two, and the metric.",
    ("updates", "cell"): "It is a slip in the update: work it out again from the matrix before.",
    ("updates", "average"): "It is a slip in an average: check which distances belong in it, and how many there are.",
    ("updates", "centre"): "It is a slip in finding the centre: check each coordinate.",
    ("centres", "centre"): "It is a slip in finding the centre: check each coordinate.",
    ("merges", "merge"): "Another pair comes first: look through the whole matrix again.",
    ("merges", "height"): "It is a slip in reading the matrix.",
    ("merges", "diameter"): "It is a slip in reading the starting matrix.",
    ("merges", "split"): "Look at the diameters again.",
    ("merges", "move"): "Look through this round's values again.",
    ("merges", "halves"): "They do not match the moves.",
    ("dendrogram", "branch"): "It does not match the steps.",
    ("dendrogram", "length"): "It does not match the heights.",
}

# Hint 3, by kind, where there is no arithmetic to show.
RULES = {
    "merge": "Merge the two clusters with the {best} value in the matrix.",
    "height": "The height is {height}.",
    "centre": "Average each coordinate of the two old centres, {centre_weights}.",
    "split": "Split the cluster whose farthest pair is farthest apart.",
    "diameter": "The diameter is {diameter}.",
    "average": "Take its average distance to the others that are left, minus its average to any that have moved.",
    "move": "The largest value moves. After the first round, it must also be above 0.",
    "halves": "One half is all that moved, and the other is the rest.",
    "branch": "Each branch is one of the clusters of your steps, at that step's height.",
    "length": "A branch's length is the difference of the heights at its two ends.",
}
