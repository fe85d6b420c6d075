"""Jobs over whole collections: solving, checking and searching, and their output."""
