"""Heavy work, in other processes, so that no click waits on it."""
