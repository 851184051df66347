"""The sandbox's side of `graders.author.learners`."""
