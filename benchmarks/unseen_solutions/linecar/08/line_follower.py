import random
import numpy as np
from environments.linecar.script import main
HISTORY = 5
GAMMA = 0.9
LEARNING_RATE = 0.004
TAU = 0.05
LEARN_EVERY = 4
BUFFER_SIZE = 4000
BATCH_SIZE = 50

def fit_line(durations, measured):
    mx, my = sum(durations) / len(durations), sum(measured) / len(measured)
    pendiente = sum((x - mx) * (y - my) for x, y in zip(durations, measured)) / sum((x - mx) ** 2 for x in durations)
    return [pendiente, my - pendiente * mx]

def make_state(history):
    copia = list(history[-6:])
    while len(copia) < 6:
        copia.insert(0, (30, 900, 30))
    return [round(v / 1023, 2) for lectura in copia for v in lectura]

def reward(move, memory):
    pago = -0.005
    if max(move.readings) >= 500:
        pago += (move.pose.x - move.before.x) / 300
    else:
        pago -= 0.05
    if move.completed:
        pago += 1
    if move.left_canvas:
        pago -= 1
    return pago

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity = capacity
        self.datos = []
    def __len__(self):
        return len(self.datos)
    def add(self, state, action, reward, next_state, terminated):
        self.datos.insert(0, dict(s=state, a=action, r=reward, n=next_state, t=terminated))
        if len(self.datos) > self.capacity:
            self.datos.pop()
    def sample(self, count):
        lote = [random.choice(self.datos) for _ in range(count)]
        return tuple(np.asarray([d[k] for d in lote]) for k in "sarnt")

def td_targets(online, target, rewards, next_states, terminated, gamma):
    return np.array([r if fin else r + 0.9 * max(q) for r, q, fin in zip(rewards, target(next_states), terminated)])

def td_errors(values, actions, targets):
    errores = np.zeros(len(actions))
    for i, a in enumerate(actions):
        errores[i] = values[i, a] - targets[i]
    return errores

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters = 0.95 * target.parameters + 0.05 * online.parameters

def choose_action(values, epsilon):
    if random.random() < epsilon:
        return random.choice((0, 1, 2))
    if values[0] >= values[1] and values[0] >= values[2]:
        return 0
    return 1 if values[1] >= values[2] else 2

def exploration_rate(episode):
    return 0.04 if episode > 120 else 1 - 0.008 * episode

def should_stop(rewards, completed):
    racha = 0
    for c in completed:
        racha = racha + 1 if c else 0
    return racha >= 10

def add_noise(readings):
    salida = []
    for v in readings:
        if random.random() < 0.3:
            v = v + random.uniform(0, 380) * (1 if v < 465 else -1)
        salida.append(int(v + random.gauss(0, 70)))
    return salida

def calibrate(sweep):
    todos = sorted(sum((list(r) for r in sweep), []))
    return todos[1], todos[-2]

def rescale(readings, calibration):
    piso, linea = calibration
    return [int(min(900, max(30, 30 + (v - piso) / (linea - piso) * 870))) for v in readings]
if __name__ == "__main__":
    input("Enter para entrenar")
    main(globals())
