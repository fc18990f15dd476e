"""The board, the rules, their seeded randomness, and replays."""
