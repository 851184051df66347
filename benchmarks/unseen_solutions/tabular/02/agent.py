from random import *
from collections import defaultdict
ACTIONS=range(4);GAMMA=.99
new_table=lambda:defaultdict(lambda:[0.]*4)
discretize=lambda o:o
select=lambda q,s:max(ACTIONS,key=lambda a:(q[s][a],random()))
def choose_action(q,s,e):return randrange(4) if random()<e else select(q,s)
def update(q,s,a,r,s2,d,lr,g):q[s][a]=(1-lr)*q[s][a]+lr*(r+g*max(q[s2])*(1-d))
learning_rate=lambda p:.9-.7*p
exploration_rate=lambda p:.4*(1-p)
