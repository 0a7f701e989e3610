"""The SQLite file, and a module for each of its tables. No SQL stands elsewhere."""
