- name: powers start at 1
  replace: {"enumerate(rewards)": "enumerate(rewards, 1)"}
  expect: {discounting: [return.first-reward-discounted]}
