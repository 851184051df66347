# Model answers, for staff only.
noise: >-
  The elite is a narrow part of its generation, so the standard deviation shrinks every time, whether or not the mean is
  good yet. Without added noise it is soon near 0, and the return stays where it was. With it, the search keeps moving.
starts: >-
  A start near the top earns far more than one at the bottom, whatever the weights. On the same starts, a difference in
  return is due to the weights. If the starts never changed, the search could favour weights that suit only those.
