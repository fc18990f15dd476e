"""Reads the networks that other libraries wrote. Nothing in their files ever runs."""
