# Model answers, for staff only.
routes: >-
  Dyna-Q takes the shortest route, 13 steps along the edge. Its target is the maximum, which assumes that the agent never
  slips again. Expected SARSA keeps a row or two away, in 15 or 17 steps, since its target includes the chance that an
  exploratory action goes over the edge. As ε falls, that risk and the detour shrink. At ε = 0 the two targets are the same.
model: >-
  Without planning, a value moves back one state for each visit, so many episodes are needed. Planning spreads each
  discovery through all the remembered steps. A few planning steps already save most of the real ones, and more cost
  computation for a smaller gain. On slippery ice, the model would hold only the latest outcome, and planning would
  repeat it as if it were certain. The model would have to count outcomes, and draw from them.
widths: >-
  One tiling of 6 learns soon, since each step teaches 1/36 of the map, but its estimate is a few flat steps, so
  its error stays high. One of 48 could be all but exact, but has 2,300 weights that each need visits of their own, and is
  far from done when the budget ends. Eight shifted tilings of 6 generalise as widely as the first, and tell places
  apart about as finely as the second, so they learn soon and end best.
