"""Finding variants: `sources` proposes point sets, `screen` sifts them in floats, `search` proves the chosen ones."""
