"""The reusable scenario mechanics of The Wizards' Conclave, a module each."""
