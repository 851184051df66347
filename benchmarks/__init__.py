"""Speed measurements. `make bench` runs them; each compares its rivals in turns, in one run."""
