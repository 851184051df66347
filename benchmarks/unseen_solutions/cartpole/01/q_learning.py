import random
from environments.cartpole.script import main
GAMMA = 0.98

def new_table():
    return {"left": {}, "right": {}}

def shape_reward(observation, reward, terminated):
    return reward

def word(x, small, big):
    if x < -big:
        return "LL"
    elif x < -small:
        return "L"
    elif x < 0:
        return "l"
    elif x < small:
        return "r"
    elif x < big:
        return "R"
    return "RR"

def discretize(observation):
    return word(observation[2], 0.03, 0.1) + " " + word(observation[3], 0.3, 0.9)

def select(q, state):
    if q["left"].get(state, 0) > q["right"].get(state, 0):
        return 0
    else:
        return 1

def choose_action(q, state, epsilon):
    if random.randint(1, 1000) <= epsilon * 1000:
        return random.randint(0, 1)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    side = "left" if action == 0 else "right"
    future = max(q["left"].get(next_state, 0), q["right"].get(next_state, 0))
    if terminated == True:
        future = 0
    q[side][state] = (1 - alpha) * q[side].get(state, 0) + alpha * (reward + gamma * future)

def learning_rate(episode):
    if episode < 250:
        return 0.3
    return 0.08

def exploration_rate(episode):
    if episode < 100:
        return 0.8
    if episode < 250:
        return 0.2
    return 0.01

if __name__ == "__main__":
    main(globals())
