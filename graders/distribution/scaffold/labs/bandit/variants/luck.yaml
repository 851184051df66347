# Agents that are told nothing about the arms. What they earn is the luck floor.

- name: random rewards
  add:
    bandits.py: |
      def on_noise(new_agent):
          def new(arms):
              agent = new_agent(arms)
              update = agent.update
              agent.update = lambda arm, reward: update(arm, random.gauss(0, 1))
              return agent
          return new

      new_epsilon_greedy = on_noise(new_epsilon_greedy)
      new_ucb = on_noise(new_ucb)
