"""Finding variants: `sources` propose data, `screen` sifts it in floats, `search` chooses, `proof` checks."""
