"""The worlds of Bellmark's labs. Importing this package registers them with Gymnasium."""

from gymnasium import register

register("bellmark/CartPole-v0", "environments.cartpole.env:CartPoleEnv", max_episode_steps=500)
register("bellmark/Rocket-v0", "environments.rocket.env:RocketEnv")
register("bellmark/LineCar-v0", "environments.linecar.env:LineCarEnv", max_episode_steps=200)
