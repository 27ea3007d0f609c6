"""The base classes of blocks that users write in Python."""
