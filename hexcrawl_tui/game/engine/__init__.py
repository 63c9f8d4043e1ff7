"""Runs procedures: tuples of steps that ask questions and roll dice. It knows no rule set."""
