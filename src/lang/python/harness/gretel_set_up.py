"""Compiles the harness into the current folder, so that no run has to."""

import py_compile
from pathlib import Path

for source in Path("src").glob("*.py"):
    py_compile.compile(str(source), cfile=f"{source.stem}.pyc", doraise=True)
