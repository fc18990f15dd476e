"""Snake players evolved by the `neat` library."""
