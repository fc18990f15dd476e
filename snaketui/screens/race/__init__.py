"""Two games on one seed, side by side."""
