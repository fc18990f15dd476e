"""Hand-written players: one module each, named as in `players.roster.built_in`, with a `PLAYER`."""
