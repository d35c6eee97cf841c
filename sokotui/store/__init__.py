"""Saved progress: best solutions, games in progress, known plans, and where the player left off."""

from sokotui.store.progress import Bests, Credit, Place, SavedGame, Store, board_key, is_solved

__all__ = ["Bests", "Credit", "Place", "SavedGame", "Store", "board_key", "is_solved"]
