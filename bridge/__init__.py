"""From Python to Prolog and back."""
