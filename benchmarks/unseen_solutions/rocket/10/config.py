GAMMA = 0.92
ANGLE = (12, -1.0, 1.0)
VY = (6, -1.2, 1.2)
LIMIT = 0.75
