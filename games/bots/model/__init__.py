"""A fast model of a round, and a policy that plays it by a network's judgement.

Apart from `translation` and `network`, this keeps to the part of Python that numba compiles. So
hard runs the code as it stands, and the expert and the training run the very same code compiled.
"""
