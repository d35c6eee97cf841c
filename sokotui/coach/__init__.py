"""The solvers in the player's service: verdicts, hints, races and shortened solutions."""
