# What ./fallow installs into .fallow/env.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openjdk=25
  - maven=3.9
  - python=3.13
  - ijava=1.4.0
  - jupyterlab=4.6
  - nbconvert-core=7.17
  - plotly=7.1
  - latex2mathml=3
  # For ./fallow test
  - pytest
  - ruff=0.16
  - selenium=4
  - shellcheck=0.11
