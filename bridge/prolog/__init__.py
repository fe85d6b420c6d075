"""The crossing between Python and SWI-Prolog."""
