"""The `goodfit` command. Each command imports its workflow when it runs, so that the quick ones start quickly."""
