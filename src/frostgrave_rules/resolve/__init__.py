"""One roll at a time. A resolver never sees the table: it is told facts, and hands back consequences."""
