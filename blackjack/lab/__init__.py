"""The odds lab. Nothing here is imported until it is needed: NumPy and numba are heavy."""
