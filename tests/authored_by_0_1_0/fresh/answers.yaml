# Model answers, for staff only.
schedules: >-
  At least three pairs of schedules, each compared over several runs. Expect to read that too little exploration
  leaves good actions untried, and that a learning rate which stays high lets chance decide the final table.
