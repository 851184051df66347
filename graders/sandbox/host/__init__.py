"""The judge's side of the sandbox: it starts, confines and watches processes, and distrusts what they send."""
