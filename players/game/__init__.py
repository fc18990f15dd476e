"""The rules, their seeded randomness and replays: plain Python that never imports Numba."""
