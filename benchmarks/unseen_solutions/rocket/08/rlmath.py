import math


def logbin(v, unit, top):
    return ("-" if v < 0 else "+") + str(min(top, int(math.log2(1 + abs(v) / unit))))


def toward(old, target, rate):
    return old + rate * (target - old)
