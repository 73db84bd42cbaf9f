"""A Gradescope autograder: two scripts, the set's key and the marker."""

import argparse
import io
import zipfile
from pathlib import Path

import exercises
import grader
import solutions_engine
from exercises.sets.problem_set import key_path, load_set

# The autograder has its own environment, because Gradescope's harness needs the system's packages as they are.
SETUP = """\
#!/usr/bin/env bash
set -eu
root="${AUTOGRADER_ROOT:-/autograder}"
if ! python3 -c 'import ensurepip' 2>/dev/null; then
  apt-get update
  apt-get install -y python3-venv
fi
python3 -m venv "$root/environment"
"$root/environment/bin/pip" install 'pyyaml>=6,<7' 'webencodings>=0.5,<1'
"""
RUN = """\
#!/usr/bin/env bash
set -eu
root="${AUTOGRADER_ROOT:-/autograder}"
cd "$root/source"
exec "$root/environment/bin/python" -m grader.classroom.gradescope "$root" %s
"""


def build(arguments: argparse.Namespace) -> bytes:
    load_set(arguments.source)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, script in (("setup.sh", SETUP), ("run_autograder", RUN % arguments.visibility)):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # executable, even when zipped on Windows
            archive.writestr(entry, script)
        archive.write(key_path(arguments.source), "set/private/key.json")
        for package in (grader, exercises, solutions_engine):
            root = Path(package.__path__[0])
            for path in sorted(root.rglob("*.py")):
                archive.write(path, path.relative_to(root.parent).as_posix())
    return content.getvalue()
