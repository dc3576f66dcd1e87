"""Answers from exported weights, with neither framework."""
