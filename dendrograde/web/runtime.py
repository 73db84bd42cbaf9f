"""Python for the browser: Pyodide's pinned files, and a zip of our code, as the end of a page."""

import io
import os
import zipfile
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

import pooch

from dendrograde.web.html_page import ASSETS, packed
from exercises.files.errors import InputError

PYODIDE = "314.0.8"
PYODIDE_ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}/"
PYODIDE_FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
FOLDER_VARIABLE = "DENDROGRADE_PYODIDE"
PACKAGES = ("dendrograde", "grader", "exercises", "solutions_engine", "yaml", "webencodings")
_HOW_TO_GET_IT = (
    f"On a computer with a network, run 'npm install pyodide@{PYODIDE}', "
    f"and set {FOLDER_VARIABLE} to its folder node_modules/pyodide."
)


def python_tail(extra_files: Mapping[str, str] = {}) -> str:
    """What `assets/python` looks for. The extra files go into the zip, by their path in it."""
    files = {name: _pyodide_file(name) for name in PYODIDE_FILES} | {"dendrograde.zip": _our_code(extra_files)}
    worker = (ASSETS / "worker.js").read_text("utf-8")
    held = (
        f'<script type="text/plain" data-file="{name}">{packed(content)}</script>' for name, content in files.items()
    )
    return "\n".join([f'<script type="text/plain" id="worker">{worker}</script>', *held])


def require_pyodide() -> None:
    """For an export to fail at once, before its slow work."""
    for name in PYODIDE_FILES:
        _pyodide_file(name)


def _pyodide_file(name: str) -> bytes:
    if folder := os.environ.get(FOLDER_VARIABLE):
        path = Path(folder, name)
        if not path.is_file() or pooch.file_hash(str(path)) != PYODIDE_FILES[name]:
            raise InputError(
                f"This is not the folder of Pyodide {PYODIDE}: {name} is missing or differs.",
                _HOW_TO_GET_IT,
                file=folder,
            )
        return path.read_bytes()
    cache = pooch.os_cache("dendrograde") / f"pyodide-{PYODIDE}"
    pooch.get_logger().setLevel("WARNING")
    try:
        return Path(pooch.retrieve(PYODIDE_ADDRESS + name, PYODIDE_FILES[name], name, cache)).read_bytes()
    except (OSError, ValueError):
        raise InputError("This page needs Pyodide, which could not be downloaded.", _HOW_TO_GET_IT) from None


def _our_code(extra_files: Mapping[str, str]) -> bytes:
    """It is not compressed, since `packed` does that."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for package in PACKAGES:
            root = Path(import_module(package).__path__[0])
            for path in sorted(root.rglob("*")):
                if path.suffix in (".py", ".css") and ASSETS not in path.parents:
                    archive.writestr(zipfile.ZipInfo(path.relative_to(root.parent).as_posix()), path.read_bytes())
        for name, text in extra_files.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return content.getvalue()
