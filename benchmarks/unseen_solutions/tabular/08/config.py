PARAMS = {
    "alpha": (0.9, 0.2),
    "epsilon": (0.5, 0.01),
}
