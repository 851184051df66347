"""The worlds of Bellmark's labs. Importing this package registers them with Gymnasium."""

from gymnasium import register

register("bellmark/CartPole-v0", "environments.cartpole.env:CartPoleEnv", max_episode_steps=500)
register("bellmark/Rocket-v0", "environments.rocket.env:RocketEnv")
register("bellmark/Pole-v0", "environments.pole.env:PoleEnv", max_episode_steps=500)
register("bellmark/Maze-v0", "environments.maze.env:MazeEnv")
register("bellmark/Duel-v0", "environments.duel.env:DuelEnv")
register("bellmark/LineCar-v0", "environments.linecar.env:LineCarEnv", max_episode_steps=200)
register("bellmark/Puck-v0", "environments.puck.env:PuckEnv", max_episode_steps=50)
