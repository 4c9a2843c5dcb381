"""Runs the examples of docs/python.md in the current folder. As a script, it needs nothing else of the checkout."""

import re
import sys
from pathlib import Path


def blocks_of(page, language, heading=None):
    text = page.read_text()
    if heading is not None:
        text = text.split(f"\n## {heading}\n")[1]
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def check_manual(page):
    """Each fit takes a few steps in place of its minutes."""
    names = {}
    for block in blocks_of(page, "python"):
        exec(re.sub(r"minutes=[\d.]+", "steps=2, threads=1", block), names)
    answers, forecast, solved = names["answers"], names["forecast"], names["solved"]
    assert answers.index.equals(names["queries"].index)
    assert (answers["q05"] <= answers["q95"]).all()
    assert (forecast.sizes["run"], forecast.sizes["time"]) == (2, 6)
    assert forecast.vorticity.notnull().all()
    truth = names["cases"].pressure[-2:]
    assert ((solved.pressure - truth) ** 2).mean() < 0.2 * truth.var()
    assert names["slopes"].abs().max() > 0
    assert names["miss"].abs() < 1e-3
    assert "fine_tuning" in names["tuned"].summary
    assert "<html" in Path("report.html").read_text()


if __name__ == "__main__":
    check_manual(Path(sys.argv[1]))
