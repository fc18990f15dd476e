"""Runs a player's games: the compiled loop, a slice at a time."""
