# Right rules with other design choices, for measuring how much a score moves between seeds.

- name: no position
  replace: {"[-10, 10],": "(),"}
- name: p from 0 to 1
  replace: {"min(0.9, 0.3 + game / games)": "game / games"}
- name: signs only
  add: {pole_learner.py: 'DESIGNS = {"signs only": ([0], [0], ())}'}
