# Designs with the right rules and middling results. They show how much a score moves between seeds.

- name: constant schedules
  replace:
    max(0.1, 0.5 * 0.99**episode): '0.3'
    max(0.01, 0.99**episode): '0.2'
    GAMMA = 0.999: GAMMA = 0.95

- name: gamma 0.9, four bins
  replace:
    GAMMA = 0.999: GAMMA = 0.9
    even_edges(-0.21, 0.21, bins=6): even_edges(-0.2, 0.2, bins=4)
    even_edges(-0.9, 0.9, bins=6): even_edges(-2, 2, bins=4)

- name: sign-only bins
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): angle > 0, angular_velocity > 0
    GAMMA = 0.999: GAMMA = 0.95
    max(0.1, 0.5 * 0.99**episode): '0.1'
    max(0.01, 0.99**episode): '0.1'

- name: fine bins of everything
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): round(position * 2), round(velocity * 3), round(angle * 40), round(angular_velocity * 4)
    GAMMA = 0.999: GAMMA = 0.99
    max(0.1, 0.5 * 0.99**episode): '0.1'

- name: wide bins, fast decay
  replace:
    even_edges(-0.9, 0.9, bins=6): even_edges(-3, 3, bins=5)
    max(0.01, 0.99**episode): max(0.02, 0.9**episode)
    GAMMA = 0.999: GAMMA = 0.98

- name: little exploration
  replace:
    max(0.01, 0.99**episode): '0.01'

- name: a learning rate that stays high
  replace:
    max(0.1, 0.5 * 0.99**episode): '0.9'
    max(0.01, 0.99**episode): '0.15'

- name: gamma 0.6
  replace:
    GAMMA = 0.999: GAMMA = 0.6
    max(0.01, 0.99**episode): '0.1'
