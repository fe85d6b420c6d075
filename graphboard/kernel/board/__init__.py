"""Play and undo, distances, and chains that can't be captured."""
