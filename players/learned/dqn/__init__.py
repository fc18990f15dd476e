"""Deep Q-learning: a layered network, trained on replayed steps."""
