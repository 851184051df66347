# Agents that are told nothing about the task. What they earn is the luck floor.

- name: random rewards
  add:
    agents.py: |
      def on_noise(agent):
          learn = agent.learn
          if isinstance(agent, MonteCarlo):
              agent.learn = lambda episode: learn([(s, a, random.gauss(0, 1)) for s, a, _ in episode])
          else:
              agent.learn = lambda *step: learn(*step[:-3], random.gauss(0, 1), *step[-2:])
          return agent

      def new_monte_carlo(*sizes, new=new_monte_carlo):
          return on_noise(new(*sizes))

      def new_expected_sarsa(*sizes, new=new_expected_sarsa):
          return on_noise(new(*sizes))

      def new_dyna_q(*sizes, new=new_dyna_q):
          return on_noise(new(*sizes))

      def new_predictor(low, high, new=new_predictor):
          coder, learner = new(low, high)
          return coder, on_noise(learner)
