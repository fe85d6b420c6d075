"""What search can prove: questions, proofs with their lenses, and an independent checker."""
