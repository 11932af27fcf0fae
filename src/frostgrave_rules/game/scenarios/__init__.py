"""The scenarios, a module each. Each is named for its catalog entry's id, and holds `SCENARIO`."""
