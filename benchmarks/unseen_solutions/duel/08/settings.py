ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.88


def learning_rate(bout):
    return 0.4 / (1 + bout / 100)


def exploration_rate(bout):
    return max(0.4, 1 - bout / 800)
