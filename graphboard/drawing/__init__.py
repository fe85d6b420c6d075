"""Pictures of a position on any board, as SVG and for the terminal."""
