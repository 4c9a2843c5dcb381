"""Runs the formatters, linters and type checker. `--fix` formats in place instead."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
PASSED = BUILD / "tidy-passed"
CPP_FOLDERS = ("include", "src", "cli", "tests", "bench", "python")
CPP_SUFFIXES = (".h", ".cpp", ".cuh", ".cu")
PYTHON_SOURCE = ("scripts", "bench", "python", "packaging")


def passes(*words: object) -> bool:
    return subprocess.run([str(word) for word in words], cwd=ROOT, check=False).returncode == 0


def cpp_files() -> list[Path]:
    return sorted(path for folder in CPP_FOLDERS for path in (ROOT / folder).rglob("*") if path.suffix in CPP_SUFFIXES)


def with_includes(path: Path, found: set[Path]) -> set[Path]:
    """`path` and all the project's headers that it includes."""
    if path not in found:
        found.add(path)
        for name in re.findall(r'#include "(.+)"', path.read_text()):
            for folder in (path.parent, ROOT / "src", ROOT / "include"):
                if (folder / name).exists():
                    with_includes(folder / name, found)
    return found


def clang_flags(command: str) -> list[str]:
    """The macros and search paths of one of GCC's commands, with its own standard library."""
    words = shlex.split(command)
    flags = [word for word in words if word.startswith(("-D", "-I", "-std="))]
    flags += [f"-isystem{words[index + 1]}" for index, word in enumerate(words) if word == "-isystem"]
    gcc = next((BUILD / "env/lib/gcc").glob("*/*"))
    sysroot = next((BUILD / "env").glob("*/sysroot"))
    return [
        *flags,
        "--no-default-config",
        f"--gcc-install-dir={gcc}",
        f"--sysroot={sysroot}",
        f"-isystem{BUILD}/env/include",
    ]


class Tidy:
    """clang-tidy, skipping files that are unchanged, with all they include, since they passed."""

    def __init__(self) -> None:
        entries = json.loads((BUILD / "cmake/compile_commands.json").read_text())
        self.commands = {Path(entry["file"]): entry["command"] for entry in entries}
        self.precompiled = BUILD / "tidy.pch"
        PASSED.mkdir(exist_ok=True)

    def stamp(self, path: Path) -> Path:
        inputs = [*sorted(with_includes(path, set())), *sorted(ROOT.glob("environment*.yml"))]
        inputs += [folder / ".clang-tidy" for folder in path.parents if (folder / ".clang-tidy").exists()]
        content = self.commands[path] + "".join(source.read_text() for source in inputs)
        return PASSED / hashlib.sha256(content.encode()).hexdigest()

    def check(self, path: Path) -> bool:
        flags = clang_flags(self.commands[path])
        if "cmake_pch" in self.commands[path]:
            flags += ["-include-pch", str(self.precompiled)]
        result = subprocess.run(
            ["clang-tidy", "--quiet", path, "--", *flags], capture_output=True, text=True, check=False
        )
        if result.returncode == 0:
            self.stamp(path).touch()
        else:
            print(result.stdout or result.stderr, flush=True)
        return result.returncode == 0

    def run(self) -> bool:
        # The CUDA host code has commands only where there is a toolkit.
        sources = [path for path in cpp_files() if path.suffix == ".cpp"]
        sources = [path for path in sources if path in self.commands or path.parent.name != "cuda"]
        stale = [path for path in sources if not self.stamp(path).exists()]
        print(f"clang-tidy: {len(stale)} files to check", flush=True)
        if not stale:
            return True
        flags = clang_flags(self.commands[ROOT / "src/base/random.cpp"])
        header = ROOT / "src/base/precompiled.h"
        if not passes(
            "clang++", "-c", "-xc++-header", "-fpch-instantiate-templates", *flags, header, "-o", self.precompiled
        ):
            return False
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            results = list(pool.map(self.check, stale))
        return all(results)


def main() -> None:
    if sys.argv[1:] == ["--fix"]:
        results = [
            passes("clang-format", "-i", *cpp_files()),
            passes("ruff", "format"),
            passes("ruff", "check", "--fix"),
        ]
    else:
        results = [
            passes("clang-format", "--dry-run", "--Werror", *cpp_files()),
            passes("ruff", "format", "--check"),
            passes("ruff", "check"),
            passes("mypy", "--python-executable", sys.executable, *PYTHON_SOURCE),
            passes("cmake", "--build", BUILD / "cmake", "--target", "build.ninja") and Tidy().run(),
        ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
