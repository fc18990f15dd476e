"""Deep Q-learning: a network with one hidden layer, trained on replayed steps."""
