"""A user's own player: a Python file with `def choose(view)`."""
