"""The page of `miai serve`. The browser keeps the game, so the server keeps nothing."""
