"""`bellmark train`."""

from .checks import task

train = task.train
