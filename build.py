"""Builds, serves, tests and measures Parlour. See `python3 build.py --help`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this line is for older Pythons)
        sys.exit("Parlour needs Python 3.11 or later.")
    sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))
    from sitebuild.commands import main

    sys.exit(main())
