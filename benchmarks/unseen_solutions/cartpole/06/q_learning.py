import random
from environments.cartpole.script import main
NAMES = ["izq", "der"]
GAMMA = .99
caidas = 0
print("Laboratorio 6")

def new_table():
    return {}

def fila(q, s):
    return q.setdefault(s, {"izq": -1.0, "der": -1.0})

def shape_reward(observation, reward, terminated):
    return -1.0 if terminated else 0.0

def discretize(observation):
    return (sum(observation[2] > c for c in (-.1, -.03, 0, .03, .1)),
            sum(observation[3] > c for c in (-1, -.3, 0, .3, 1)))

def select(q, state):
    f = fila(q, state)
    return NAMES.index(max(f, key=f.get))

def choose_action(q, state, epsilon):
    accion = select(q, state)
    if random.random() < epsilon:
        accion = random.choice([0, 1])
    return accion

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    global caidas
    meta = reward
    if terminated:
        caidas += 1
        if caidas % 100 == 0:
            print("caidas:", caidas)
    else:
        meta = meta + gamma * max(fila(q, next_state).values())
    f = fila(q, state)
    f[NAMES[action]] += alpha * (meta - f[NAMES[action]])

def learning_rate(episode):
    return 0.15

def exploration_rate(episode):
    return min(1, 25 / (episode + 1))

if __name__ == "__main__":
    main(globals())
