"""The maze lab."""
