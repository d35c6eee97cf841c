"""Guides: each gives a feature-space search one aim, by scoring the moves of one box at a time."""
