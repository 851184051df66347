import random
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = [0, 1, 2, 3, 4]
GAMMA = 0.95
DESIGNS = {"Design1": ([-0.17, 0, 0.17], [-1, 0, 1], [-10, 10]), "Design2": ([0], [0], []), "Design3": ([0], [0], [0])}
print("loading pole learner")


def new_tables(states):
    Q, V = {}, {}
    for s in range(states):
        Q[s] = [0] * 5
        V[s] = [0] * 5
    return Q, V


def state_number(observation, design):
    A, B, C = design
    return bin_of(C, observation[0]) + (len(C) + 1) * bin_of(B, observation[3]) + (len(C) + 1) * (len(B) + 1) * bin_of(A, observation[2])


def state_count(design):
    A, B, C = design
    return (len(A) + 1) * (len(B) + 1) * (len(C) + 1)


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state][action] += 1
    a = 1 / (1 + visits[state][action])
    if failed:
        gamma = 0
    q[state][action] = (1 - a) * q[state][action] + a * (reward + gamma * max(q[next_state]))


def select(q, state):
    bestQ = q[state][0]
    bestA = 0
    for i in range(1, 5):
        if q[state][i] > bestQ:
            bestA = i
    return bestA


def choose_action(q, state, p):
    if random.random() < p:
        return select(q, state)
    else:
        return random.choice(ACTIONS)


def greedy_chance(game, games):
    return 0.3 + game / games * 0.69


def train_game(world, q, visits, design, p):
    obs = world.reset()
    for i in range(500):
        oldState = state_number(obs, design)
        move = choose_action(q, oldState, p)
        obs, rew, fail = world.step(move)
        update(q, visits, oldState, move, rew, state_number(obs, design), fail, GAMMA)
        if fail == True:
            break


def evaluate(world, q, design):
    allSteps = 0
    for i in range(50):
        obs = world.reset()
        for j in range(500):
            obs, rew, fail = world.step(select(q, state_number(obs, design)))
            allSteps = allSteps + 1
            if fail == True:
                break
    print("average", allSteps / 50)
    return allSteps / 50


def experiment(world, design, games, every):
    Q, V = new_tables(state_count(design))
    myList = []
    for i in range(1, games + 1):
        train_game(world, Q, V, design, greedy_chance(i - 1, games))
        if i % every == 0:
            myList.append(evaluate(world, Q, design))
    return myList

if __name__ == "__main__":
    main(globals())
