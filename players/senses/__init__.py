"""What a learner is shown. `sets` names every number; `sensing` computes them."""
