# conda-forge's TensorFlow and torch lag behind, so everything but Python comes from pyproject.toml.
name: mwp
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable .[study,dev]
