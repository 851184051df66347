def lerp(start: float, end: float, t: float) -> float:
    return start + t * (end - start)
