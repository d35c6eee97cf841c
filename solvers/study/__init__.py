"""The comparisons of the SP-MCTS study, as batches of searches."""
