# The Python side of preflab, for gym: tasks and py: methods:
#   micromamba create -y -p ./.python -f environment.yml
# The second group is only for the examples, and the third for the tests and checks.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - gymnasium=1.2.3
  - mujoco-python=3.12.0
  - imageio # Gymnasium's MuJoCo environments import it.

  - pytorch-cpu
  - stable-baselines3
  - onnxruntime

  - h5py
  - pandas
  - pyarrow
  - ruff
  - mypy
