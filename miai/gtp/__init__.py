"""The Go Text Protocol, version 2, with GNU Go's analysis commands."""
