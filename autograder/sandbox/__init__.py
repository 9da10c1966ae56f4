"""Runs untrusted code: a fork server with the libraries preloaded, and a confined fork for each process run."""
