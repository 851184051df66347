# Other ways to be right. Each must pass every rule check. Model-labelled.

- name: distributions, standardised advantages and a halved Huber loss
  replace:
    "torch.multinomial(logits.softmax(dim=1), 1)": "torch.distributions.Categorical(logits=logits).sample().item()"
    "-(taken * advantages).mean()": "-(taken * (advantages - advantages.mean()) / (advantages.std() + 1e-8)).sum()"
    "((values - returns) ** 2).mean()": "0.5 * nn.functional.huber_loss(values, returns)"

- name: log-probabilities as logits, NumPy's choice, and gradients cleared afterwards
  replace:
    "return self.layers(observations)": "return self.layers(observations).log_softmax(dim=-1)"
    "torch.multinomial(logits.softmax(dim=1), 1)": "np.random.choice(logits.shape[1], p=logits[0].double().softmax(0).numpy())"
    "    optimizer.zero_grad()\n": ""
    "    optimizer.step()\n": "    optimizer.step()\n    optimizer.zero_grad()\n"
