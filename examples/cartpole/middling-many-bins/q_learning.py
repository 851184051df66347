import random
from collections import defaultdict

from environments.cartpole.script import main

GAMMA = 0.9
NUM_BINS = 10
LIMITS = [2.4, 2.0, 0.209, 2.5]  # from the table in the handout


def new_table():
    return defaultdict(lambda: [0.0, 0.0])


def shape_reward(observation, reward, terminated):
    return reward


def discretize(observation):
    """
    Packs the four bins into one number.
    @param observation the four readings
    @return the state index, 0..9999
    """
    stateIndex = 0;
    for i in range(0, 4):
        binIndex = int((observation[i] + LIMITS[i]) / (2 * LIMITS[i]) * NUM_BINS);
        if (binIndex < 0):
            binIndex = 0;
        if (binIndex > NUM_BINS - 1):
            binIndex = NUM_BINS - 1;
        stateIndex = stateIndex * NUM_BINS + binIndex;
    return stateIndex;


def select(q, state):
    bestAction = -1;
    bestValue = float("-inf");
    for i in range(0, len(q[state])):
        if (q[state][i] > bestValue):
            bestValue = q[state][i];
            bestAction = i;
    return bestAction;


def choose_action(q, state, epsilon):
    if (random.random() < epsilon):
        return random.randrange(2);
    return select(q, state);


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    maxNext = 0.0;
    if (terminated == False):
        maxNext = q[next_state][select(q, next_state)];
    q[state][action] = (1.0 - alpha) * q[state][action] + alpha * (reward + gamma * maxNext);


def learning_rate(episode):
    return 0.1;


def exploration_rate(episode):
    return 0.1;


if __name__ == "__main__":
    main(globals())
