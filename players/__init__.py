"""Everything that plays or learns snake without a screen. `players.api` is the way in."""
