"""Sokoban in the terminal, with solvers that you can watch."""
