"""How a Sokoban puzzle is solved. Importing this package does not import Numba."""
