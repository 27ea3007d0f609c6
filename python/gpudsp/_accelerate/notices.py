"""Our lines on the program's standard error."""

import sys


def say(text: str) -> None:
    if sys.stderr:  # else print() would write into the program's output
        print(text, file=sys.stderr, flush=True)
