"""What the solvers say."""

MESSAGES = {"Here C = {C}.": "这里 C = {C}。"}
