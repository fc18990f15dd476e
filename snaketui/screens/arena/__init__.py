"""Comparing players on the same seeds."""
