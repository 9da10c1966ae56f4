"""The pipeline for one submission: prepare, execute and score. It has no database access."""
