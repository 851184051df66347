# luck.npz is what this variant's own `python policy.py` writes.
- name: trained on random rewards
  replace:
    "[mean_return(unflatten(one, HIDDEN), starts, STEPS) for one in candidates]": "rng.normal(size=len(candidates))"
  weights: {policy.npz: luck.npz}
