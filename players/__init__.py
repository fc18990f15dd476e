"""Everything that plays or learns snake without a screen. `players.api` is the way in."""

from players.system import neat_finder

neat_finder.install()
