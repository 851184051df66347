"""A longer pole on a longer track, with five pushes to choose from."""
