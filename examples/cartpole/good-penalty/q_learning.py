# CI-2600 laboratorio 6
import math
import random
from collections import defaultdict
from environments.cartpole.script import main

GAMMA = 0.98
CASTIGO = -100  # por caerse
print("gamma =", GAMMA, "castigo =", CASTIGO)

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    if terminated:
        return CASTIGO
    return reward - 4*abs(observation[2])  # mejor si está vertical

def caja(valor, ancho, n):
    return max(-n, min(n-1, math.floor(valor/ancho)))

def discretize(observation):
    x, v, ang, w = observation
    return "v%d a%d w%d" % (caja(v, 0.8, 2), caja(math.degrees(ang), 3, 3), caja(w, 0.35, 3))

def select(q, state):
    izq, der = q[state]
    return int(der > izq)

def choose_action(q, state, epsilon):
    if random.uniform(0, 1) < epsilon:
        return random.randint(0, 1)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    # no hace falta terminated, ya está el castigo
    viejo = q[state][action]
    q[state][action] = viejo + alpha*(reward + gamma*max(q[next_state]) - viejo)

def learning_rate(episode):
    return max(0.05, min(0.5, 1 - math.log10((episode+1)/40)))

def exploration_rate(episode):
    e = max(0.01, min(1, 1 - math.log10((episode+1)/30)))
    if episode % 100 == 0:
        print("episodio", episode, "epsilon", e)
    return e

if __name__ == "__main__":
    main(globals())
