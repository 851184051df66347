"""A course file that changes a lab."""

from downloads import write_files

COURSE = """\
lab: cartpole
checks:
  select: {points: 15}
  learning:
    points: 35
    budget: 6000
    thresholds:
      - {value: 10, share: 0}
      - {value: 15, share: 100%, name: fine}
questions:
  experiments: {points: 2}
"""


def course(folder, text=COURSE, name="lab6.yaml"):
    return write_files(folder, {name: text}) / name
