"""Everything that plays or learns snake without a screen. `players.api` is the way in."""

import snaketui_neat  # noqa: F401 (without it, neat-python would hide our `neat`)
