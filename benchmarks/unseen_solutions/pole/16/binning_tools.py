from environments.binning import bin_of


def state_count(design):
    a, b, c = [1 + len(e) for e in design]
    return a * b * c


def state_number(observation, design):
    a, b, c = design
    return (bin_of(c, observation[0]) * (1 + len(b)) + bin_of(b, observation[3])) * (1 + len(a)) + bin_of(a, observation[2])
