"""The network, and the features of a move in a game."""
