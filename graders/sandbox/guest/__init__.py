"""Code that runs next to a submission, inside the sandbox. It gathers evidence and decides nothing."""
