"""The books as data, and finding an entry by name."""
