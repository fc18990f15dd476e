"""Q-learning with a table: one row of three values for each pattern of yes/no senses."""
