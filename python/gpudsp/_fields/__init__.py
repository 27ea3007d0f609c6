"""Fields on a grid: their ground states, their evolution, and their way along a fibre."""
