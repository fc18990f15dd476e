"""Finding a player by its name or its path."""
