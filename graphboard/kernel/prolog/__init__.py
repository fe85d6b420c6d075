"""The predicates through which Prolog sees the board."""
