"""Many games without a screen, and their statistics."""
