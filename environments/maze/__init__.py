"""A robot on a grid with walls, hazards, an exit, and hearts that vanish when they are collected."""
