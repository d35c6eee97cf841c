"""The kernels that every search shares: the board, reachability, moves and bounds."""
