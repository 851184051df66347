ANGLE = (8, -0.6, 0.6)
VX = (3, -0.6, 0.6)
VY = (4, -0.6, 0.6)
MOVES = {0: [], 1: ["middle"], 2: ["left", "middle", "right"], 3: ["left"], 4: ["right"]}
