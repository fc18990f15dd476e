"""What lives beside the screens: the game in progress, training, the clock and background jobs."""
