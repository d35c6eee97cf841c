"""Saved progress: best solutions, games in progress, known plans, and where the player left off."""

from sokotui.store.progress import Bests, Credit, Place, SavedGame, Store, board_key

__all__ = ["Bests", "Credit", "Place", "SavedGame", "Store", "board_key"]
