"""Ops on arrays, outside a flowgraph."""
