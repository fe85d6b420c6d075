"""Files: games as SGF, positions as text diagrams, and boards as graphs."""
