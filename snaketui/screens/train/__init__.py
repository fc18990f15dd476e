"""Setting up and following a training run."""
