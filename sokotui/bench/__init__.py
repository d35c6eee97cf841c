"""Timings of the product: its searches, its features, and a peer solver beside it."""
