"""A rocket with three engines, in two dimensions, with no ground."""
