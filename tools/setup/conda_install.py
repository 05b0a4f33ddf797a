"""Install conda-forge packages into a folder, on a machine that need not have conda."""

import argparse
import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def create_prefix(prefix: Path, specs: list[str], downloads: Path) -> None:
    """Resolve `specs` for this machine and unpack them, with all they need, into `prefix`."""
    records = await solve(
        ["conda-forge"],
        specs,
        gateway=Gateway(cache_dir=downloads / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(
        records,
        prefix,
        cache_dir=downloads / "packages",
        show_progress=sys.stderr.isatty(),
    )


def main() -> int:
    """Install what the command line asks for, and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, required=True, help="the folder to fill")
    parser.add_argument("--downloads", type=Path, required=True, help="where downloads are kept")
    parser.add_argument("specs", nargs="+", metavar="SPEC", help="a package, such as rust=1.95")
    arguments = parser.parse_args()
    try:
        asyncio.run(create_prefix(arguments.prefix, arguments.specs, arguments.downloads))
    except Exception as error:  # rattler's errors share no narrower base class
        print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
        return 1
    return 0


if __name__ == "__main__":
    # rattler's threads cannot be joined, and crash if they call into Python while it shuts down
    # (https://github.com/PyO3/pyo3-async-runtimes/issues/40), so the shutdown is skipped.
    os._exit(main())
