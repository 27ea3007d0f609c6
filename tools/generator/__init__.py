"""Turns the blocks' declarations in lib/ops into everything else that a block needs."""
