"""What the Q-table and DQN share: both learn from one game after another, a step at a time."""
