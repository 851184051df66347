"""A course's own YAML file: what it changes in a lab, and its rules for the final grade."""
