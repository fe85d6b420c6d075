"""The prompt: SWI-Prolog's toplevel, about a position."""
