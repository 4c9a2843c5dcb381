"""Runs the Python examples of a page, in order, in the current folder. Fits take a few steps in place of their minutes."""

import re
import sys
from pathlib import Path


def blocks_of(page, language, heading=None):
    text = page.read_text()
    if heading is not None:
        text = text.split(f"\n## {heading}\n")[1]
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def run_examples(page):
    names = {}
    for block in blocks_of(page, "python"):
        exec(re.sub(r"minutes=[\d.]+", "steps=3", block), names)
    return names


def check_manual(page):
    names = run_examples(page)


if __name__ == "__main__":
    check_manual(Path(sys.argv[1]))
