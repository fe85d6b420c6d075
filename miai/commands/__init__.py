"""The subcommands. Each module has a `register` that adds its own to the parser."""
