"""The SQLite gradebook: its tables, queries and migrations. No other package contains SQL."""
