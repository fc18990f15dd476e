"""Proximal policy optimisation: a network learns how likely each move should be."""
