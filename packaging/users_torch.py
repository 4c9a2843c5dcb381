"""Finds the torch to build against, and makes the wheel require just that one, since no two releases share an ABI.

pip builds in an isolated environment, where asking for torch would fetch gigabytes of a release that the user may not
have. So the torch of the environment being installed into is used where it stands, and only otherwise is one fetched.

This is a metadata provider of scikit-build-core. As a script it prints `VERSION;FOLDER` for CMake.
"""

import sys
import sysconfig
from collections.abc import Mapping
from importlib.metadata import Distribution, distributions

ANY_TORCH = "torch>=2.10"


def installed() -> Distribution | None:
    # Isolation hides the environment's own folders from `sys.path`, and not from sysconfig.
    folders = [*sys.path, sysconfig.get_path("platlib"), sysconfig.get_path("platlib", "posix_user")]
    return next(iter(distributions(name="torch", path=folders[: -1 if sys.prefix != sys.base_prefix else None])), None)


def release(torch: Distribution) -> str:
    """Without a label such as +cpu: the builds of one release share their CPU part."""
    return torch.version.partition("+")[0]


def get_requires_for_dynamic_metadata(_settings: object) -> list[str]:
    return [] if installed() else [ANY_TORCH]


def dynamic_wheel(_settings: object) -> dict[str, bool]:
    return {"dependencies": True}


def dynamic_metadata(settings: Mapping[str, list[str]], _project: object) -> dict[str, list[str]]:
    torch = installed()
    return {"dependencies": [f"torch=={release(torch)}" if torch else ANY_TORCH, *settings["others"]]}


if __name__ == "__main__":
    found = installed() or sys.exit(f"The Python module needs torch, and {sys.executable} has none")
    print(release(found), found.locate_file("torch"), sep=";")
