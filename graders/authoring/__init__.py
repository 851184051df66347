"""What is behind `graders.author`: a tabular lab on any Gymnasium environment."""
