# Model answers, for staff only.
effort: >-
  Both methods need more sweeps as γ rises, since a sweep is only sure to shrink the error by the factor γ. Policy
  iteration ends after a handful of rounds, but each holds a whole evaluation, so it usually makes more sweeps in all.
detour: >-
  The ice sends the agent to either side as often as ahead. Pushing left against the edge leaves it in place or slides it
  down the left column, and never to the right, where the route passes between holes. With γ = 0.99, the wait costs
  less than that risk.
