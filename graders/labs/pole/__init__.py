"""The pole lab."""
