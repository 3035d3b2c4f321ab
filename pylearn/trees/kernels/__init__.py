"""The inner loops of growing and using a tree, in the subset of Python that numba compiles."""
