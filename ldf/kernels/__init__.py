"""Kernels, one a file: K(x, z) = φ(x)·φ(z), for a feature map φ that is never written out.

Only `__call__` is needed. `against(points)` gives the same values for many points at once.
"""
