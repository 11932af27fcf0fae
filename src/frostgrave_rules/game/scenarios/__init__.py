"""The scenarios, a module each. The catalog lists them, and a module is named for its entry's id and holds `SCENARIO`."""
