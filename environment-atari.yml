# The Python side of gym:ALE/NAME-v5. conda-forge builds the emulator for Python 3.11 only:
#   micromamba create -y -p ./.python-atari -f environment-atari.yml
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - gymnasium=1.2.3
  - ale-py=0.9.0
