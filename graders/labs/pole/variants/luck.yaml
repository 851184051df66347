# Learners that are told nothing about the task. What they earn is the luck floor.

- name: random rewards
  replace:
    "        next_state = state_number(observation, design)": |2-
              next_state = state_number(observation, design)
              if type(world).__name__ == "Simulator":  # the scripted world would have this loop replaced
                  reward, failed, ended = random.gauss(0, 1), False, failed
              else:
                  ended = failed
    "        if failed:\n            break": "        if ended:\n            break"
