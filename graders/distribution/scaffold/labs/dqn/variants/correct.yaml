# Other ways to be right. Each must pass every rule check. Model-labelled.

- name: Double DQN with the Huber loss, clipping and soft updates
  replace:
    "target(next_observations).max(dim=1).values": "target(next_observations).gather(1, network(next_observations).argmax(1, keepdim=True))[:, 0]"
    "((values - wanted) ** 2).mean()": "nn.functional.smooth_l1_loss(values, wanted)"
    "    optimizer.step()\n": "    nn.utils.clip_grad_norm_(network.parameters(), 0.5)\n    optimizer.step()\n"
    "        if step % COPY_EVERY == 0:\n            target.load_state_dict(network.state_dict())": "        for old, new in zip(target.parameters(), network.parameters()):\n            old.data.lerp_(new.data, 0.02)"

- name: a device, seeds, a summed loss and TensorBoard
  replace:
    "GAMMA = 0.95": "from torch.utils.tensorboard import SummaryWriter\ndevice = torch.device('cuda' if torch.cuda.is_available() else 'cpu')\ntorch.set_num_threads(4)\ntorch.manual_seed(0)\nGAMMA = 0.95"
    "((values - wanted) ** 2).mean()": "0.5 * (wanted - values).pow(2).sum()"
    "    target = copy.deepcopy(network)\n": "    target = copy.deepcopy(network.to(device)).eval()\n    SummaryWriter().add_text('start', 'now')\n    torch.save(target.state_dict(), 'target.pt')\n"
