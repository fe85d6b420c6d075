"""Reviewing games, and making problems of their fights."""
