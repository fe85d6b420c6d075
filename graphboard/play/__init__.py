"""The tree search that chooses a move in a game."""
