"""Proofs that a position cannot be won. Each is sound: an exhausted budget means unknown."""
