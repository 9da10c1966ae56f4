"""The subcommands: argument parsing and terminal output only."""
