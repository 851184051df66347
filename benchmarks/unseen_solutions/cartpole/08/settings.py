GAMMA = 0.96
SHAPE = (3, 8, 8)
LIMIT = (2.0, 0.2, 2.0)
