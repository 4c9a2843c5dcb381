"""Loads LibTorch, and refuses a release of it other than the one that the compiled part was built against."""

import torch

from ._build import TORCH

if (found := torch.__version__.partition("+")[0]) != TORCH:
    raise ImportError(
        f"this fieldcast was built for torch {TORCH}, and torch {found} is installed. Either `pip install "
        f"torch=={TORCH}`, or build fieldcast again from its source with `pip install --force-reinstall --no-deps "
        "--no-cache-dir SOURCE`"
    )
