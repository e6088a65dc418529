# What Fallow is timed against. ./fallow bench --peers creates this environment.
name: fallow-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - jax
  - optax
  - pytorch-cpu
  - stable-baselines3
  - scikit-learn
  - pandas
  - jpype1
