"""A puck on ice, pushed into a hole. A small world in which deep Q-learning is quick and steady."""
