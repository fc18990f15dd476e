"""Hand-written players: one module each, named as in `players.registry`, with a `PLAYER`."""
