# Right rules with other design choices, for measuring how much a score moves between seeds.

- name: small steps
  replace: {"return 0.9": "return 0.1"}
