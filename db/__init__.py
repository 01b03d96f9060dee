"""Storage. A use case is a plain function that takes a `Tx` and runs in one transaction."""
