def cell(v, *limits):
    return ("N" if v < 0 else "P") + str(sum(abs(v) > x for x in limits))
