"""The proof search, and what its network is shown."""
