"""Playouts and the tree search."""
