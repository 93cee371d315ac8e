"""A fast model of a round, and a policy that plays it by a network's judgement.

All but `translation` keeps to the part of Python that numba compiles. So `hard` runs this code as
it stands, and `expert` and the tuning run the very same code compiled.
"""
