"""A fully connected network of any depth, as the DQN and PPO train it."""
