"""The score of a position, and the values of its regions."""
