"""The endgame as combinatorial games: their algebra, a region's value, and play in a sum."""
