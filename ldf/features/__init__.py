"""Feature maps, one a file: x ↦ φ(x), so that g(x) = w·φ(x) + w₀ has a curved boundary.

A field whose name ends in an underscore is learnt by `fit`; the others are options.
"""

MAX_FEATURES = 10_000
