"""Compares settings over many training runs, paired by seed."""
