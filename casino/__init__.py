"""What the house does. A use case is a plain function of a `Tx`, and is all or nothing."""
