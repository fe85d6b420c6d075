"""Go on a graph, and what search can prove there. Nothing here needs Prolog."""
