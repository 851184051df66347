class Table(dict):
    def __missing__(self, s):
        return self.setdefault(s, [1.0] * 4)

def argmax(xs):
    return sorted(range(len(xs)), key=lambda i: xs[i])[-1]

def lerp(a, b, t):
    return a + t * (b - a)
