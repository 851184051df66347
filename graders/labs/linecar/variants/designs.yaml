# The reference with one lesson left out. `python -m benchmarks.linecar_lessons` measures each.

- name: no history
  replace:
    'HISTORY = 2': 'HISTORY = 0'

- name: a reward for being on the line
  add:
    line_follower.py: |
      def reward(move, memory):
          return 1.0 if max(move.readings) > 400 else -1.0

- name: a reward for each new pose on the line
  add:
    line_follower.py: |
      def reward(move, memory):
          pose = tuple(round(value) for value in move.pose)
          is_new = pose not in memory
          memory[pose] = True
          return 1.0 if is_new and max(move.readings) > 400 else 0.0

- name: no calibration
  replace:
    '[FLOOR + (value - low) * (LINE - FLOOR) / (high - low) for value in readings]': 'readings'

- name: no noise
  replace:
    '[random.gauss(low + gain * (value - FLOOR), 70) for value in readings]': 'readings'
