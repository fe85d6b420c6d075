"""The weights that rate moves. `miai.learn` trains them."""
