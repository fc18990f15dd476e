"""The viewer of one saved network or table."""
