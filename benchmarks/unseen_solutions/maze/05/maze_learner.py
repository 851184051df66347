import robot
from environments.maze.script import main
GAMMA = 0.95
new_table = robot.Robot
select = robot.Robot.greedy
choose_action = robot.Robot.act
update = robot.Robot.learn

def learning_rate(episode: int) -> float:
    return 0.85

def exploration_rate(episode: int) -> float:
    return 0.75

def encode(maze, position, hearts) -> robot.State:
    return robot.State(*position, tuple(i for i, h in enumerate(hearts) if not h))

def state_count(maze) -> int:
    return sum((r, c) not in maze.walls for r in range(maze.height) for c in range(maze.width)) * 2 ** len(maze.hearts)

if __name__ == "__main__":
    main(globals())
