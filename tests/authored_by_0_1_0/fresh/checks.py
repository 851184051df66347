"""The checks of this lab. Each id in lab.yaml names one of them."""

from graders.author import Task

task = Task("FrozenLake-v1", is_slippery=False, rule="q-learning")

select = task.select
explore = task.explore
update = task.update
terminal = task.terminal
learning = task.learning
