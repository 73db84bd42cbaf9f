"""How far honest rounding can take a value. The marker allows this much, and the generator stays well clear of it."""

# It piles up through squares and centres, and in the difference of two rounded averages. Units of the last place:
GEOMETRIC_SLACK = 4.0
DIFFERENCE_SLACK = 1.5
LARGE = 100  # from here up, four significant figures are enough
