"""Export, erasure and retention, across all that the other features store."""
