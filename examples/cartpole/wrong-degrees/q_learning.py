import random
from collections import defaultdict
from environments.cartpole.script import main

GAMMA=0.99
ANGLES=[-9,-6,-3,3,6,9]   # falls at 12
SPEEDS=[-50,-15,15,50]

def new_table():
  return defaultdict(lambda:[0.0,0.0])

def shape_reward(observation,reward,terminated):
  return reward

def discretize(observation):
  a=sum(observation[2]>edge for edge in ANGLES)
  s=sum(observation[3]>edge for edge in SPEEDS)
  v=int(observation[1]>0)
  return (v,a,s)

def select(q,state):
  return sorted([0,1],key=q[state].__getitem__)[-1]

def choose_action(q,state,epsilon):
  return random.choices([random.randint(0,1),select(q,state)],[epsilon,1-epsilon])[0]

def update(q,state,action,reward,next_state,terminated,alpha,gamma):
  new=reward
  if not terminated: new+=gamma*max(q[next_state])
  q[state][action]=(1-alpha)*q[state][action]+alpha*new

def learning_rate(episode):
  return max(.1,.995**episode)

def exploration_rate(episode):
  return max(.02,.995**episode)   # tried lots of these, never gets past 30??

if __name__=="__main__":
  main(globals())
