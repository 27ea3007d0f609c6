"""The waterfall display."""
