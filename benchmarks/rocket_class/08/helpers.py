def bucket(x, *edges):
    return sum(int(x >= e) for e in edges)

def bump(table, key):
    table[key] = table.get(key, 0) + 1
    return table[key]

def move_towards(table, key, target, rate):
    old = table.get(key, 0.0)
    table[key] = old + rate * (target - old)
