# Right rules with other design choices, for measuring how much a score moves between seeds.

- name: little exploration
  replace: {"max(0.4, 0.997**bout)": "0.03"}
