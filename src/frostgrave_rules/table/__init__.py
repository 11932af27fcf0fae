"""The table: terrain, sight and paths, in inches. It knows nothing of figures but their size."""
