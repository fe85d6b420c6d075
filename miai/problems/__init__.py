"""Problems: what one asks, its answer, and whether a printed answer is right."""
