"""A network that another library trained, as a save that plays."""
