"""Starts a program in a fresh interpreter, with a hook that accelerates its flowgraphs."""
