"""Comparing players on the same seeds, and racing two."""
