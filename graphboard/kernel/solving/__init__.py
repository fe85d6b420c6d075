"""Solving a whole small board."""
