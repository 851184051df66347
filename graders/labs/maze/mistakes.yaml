state.position-only:
  name: The state is the position alone
  why: To fetch a heart from a corridor, the robot must go one way first and the other way afterwards, on the same cells. One state has only one best action, so the state has to say which hearts remain. Without that, a heart also seems to pay again and again, so values inflate, and the robot may get stuck before it takes any.
state.heart-count-only:
  name: The state has only the number of hearts
  why: With one heart left, the right way depends on which one it is. Each heart needs its own yes or no.
state.any-heart-only:
  name: The state only says whether hearts remain
  why: The right way depends on which ones they are. Each heart needs its own yes or no.
state.position-missing:
  name: The state leaves out part of the position
  why: Cells that need different moves then look the same. It takes both the row and the column.
state.shared-key:
  name: Two different situations share a state
  why: Their values get mixed. Use a tuple, or multiply each part by the number of values that the next can have. A row holds `width` cells, and a heart has two values.

count.hearts-ignored:
  name: The hearts are not counted
  why: The robot can be on each cell with any combination of hearts left.
count.not-exponential:
  name: The hearts' combinations are miscounted
  why: Each heart is there or gone, whatever the others are, so each one doubles the states.
count.actions-counted:
  name: The actions are counted too
  why: That is the number of entries in the table. A state is one row of it.
count.cells-miscounted:
  name: The cells are miscounted
  why: A maze has height × width cells, and need not be square. You may take its walls off, once.
count.walls-outside-bracket:
  name: The walls are taken off in the wrong place
  why: Take them off the cells first, in a bracket, and then multiply by the hearts' combinations.
count.added:
  name: Cells and combinations are added
  why: Every combination of hearts can occur on every cell, so the two multiply.

learning.route-needs-memory:
  name: The best route needs more than the state holds
  why: One state has one best action, so no amount of training can learn both moves. The state has to include the position and which hearts remain.
