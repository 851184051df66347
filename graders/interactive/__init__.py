"""What commands share in front of a user: the terminal, and the frames of each lab's `train` and `play`."""
