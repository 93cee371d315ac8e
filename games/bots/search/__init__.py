"""The model compiled by numba, and rollouts on it. Only the expert and the training import this."""
