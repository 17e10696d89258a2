"""Grades the checkout that it is run in, for Classroom 50."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

GRADER_FAILED = 3


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def main() -> int:
    # A student may have committed a result of their own, or a link in its place.
    remove(Path("result.json"))
    remove(Path("release-body.md"))
    packed = Path(__file__).resolve().with_name("gretel-job.tar")
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.call(["tar", "-xmf", packed, "-C", folder]) != 0:
            return GRADER_FAILED
        job = Path(folder, ".gretel-job")
        gretel = ["sh", str(job / "run"), "job", "classroom50"]
        paths = [str(job / "assignment"), ".", "--results", "result.json"]
        return subprocess.call(gretel + paths)


if __name__ == "__main__":
    sys.exit(main())
