"""The sandbox's side of `graders.author.deep`. The judge imports it too, so only functions import PyTorch."""
