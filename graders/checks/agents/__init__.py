"""Rule checks for agents that are classes."""
