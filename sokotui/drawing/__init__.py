"""How a warehouse looks: themes, tiles, and the lines of terminal cells that they make."""
