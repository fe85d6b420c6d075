"""Playing: the choice of a move, the clock, games at the terminal, and matches."""
