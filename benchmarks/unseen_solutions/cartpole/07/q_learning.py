import math, random
from environments.cartpole.script import main
GAMMA = 1 - 1 / 128
new_table = dict
row = lambda q, s: q.get(s, (0., 0.))
squash = lambda x: min(7, int(4 * (1 + math.tanh(x))))
shape_reward = lambda observation, reward, terminated: reward
discretize = lambda o: bytes([squash(9 * o[2]), squash(o[3])])
select = lambda q, s: int(row(q, s)[1] > row(q, s)[0])
learning_rate = lambda n: (1 + n / 8) ** -.6
exploration_rate = lambda n: .5 + .5 * math.cos(math.pi * min(n / 350, 1))

def choose_action(q, s, eps):
    # a uniform pick differs from the greedy one half of the time
    return select(q, s) ^ (random.random() < eps / 2)

def update(q, s, a, r, s2, done, lr, g):
    y = r + (0 if done else g * max(row(q, s2)))
    q[s] = tuple(v + lr * (y - v) if i == a else v for i, v in enumerate(row(q, s)))

if __name__ == "__main__":
    main(globals())
