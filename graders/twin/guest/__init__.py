"""The parts of the twin that run in the sandbox, beside the student's code."""
