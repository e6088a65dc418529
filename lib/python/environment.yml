# What ./fallow python installs into .fallow/python. It is apart from the notebooks' environment, which needs none of it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - gymnasium=1.2
  - jpype1=1.7
  - pandas
  - pip
  - setuptools
  # For ./fallow test
  - onnxruntime=*=*cpu
  - pytest
