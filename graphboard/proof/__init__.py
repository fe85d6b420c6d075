"""What a theorem is: goals, proofs, outcomes and assumptions. Nothing here imports the search."""
