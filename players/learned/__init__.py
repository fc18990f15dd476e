"""Players that learn. Each kind is a package with a `format` (no Numba), a player and a trainer."""
