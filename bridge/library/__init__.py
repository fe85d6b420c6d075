"""The pattern library: proofs that are kept, and used wherever their pattern recurs."""
