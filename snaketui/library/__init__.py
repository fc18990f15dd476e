"""What the user keeps between runs: saves, replays, high scores and preferences."""
