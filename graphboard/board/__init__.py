"""Boards, positions and rule sets."""
