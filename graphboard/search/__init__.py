"""Finding proofs and estimates. Nothing here is trusted: the checker judges what it finds."""
