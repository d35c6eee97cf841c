"""The game in progress, apart from any screen."""
