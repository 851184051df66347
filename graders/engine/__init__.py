"""Takes one submission through its checks and learning runs to a result."""
