"""Usage: notices.py TARGET

Prints the licences of the crates that the program for that target holds, for its archive.
"""

import json
import subprocess
import sys
from pathlib import Path

LICENCE_NAMES = ("licen", "copying", "copyright", "notice", "ofl", "ufl")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def main(target: str) -> None:
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", f"--target={target}")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = cargo("metadata", "--format-version=1", f"--filter-platform={target}")
    sections = ["Lamplight's program holds these crates, under their own licences."]
    holders: dict[str, list[str]] = {}
    for crate in json.loads(metadata)["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name not in linked:
            continue
        sections.append(f"{name}: {crate['license']}; {crate['repository']}")
        for file in sorted(Path(crate["manifest_path"]).parent.rglob("*")):
            if file.is_file() and file.name.lower().startswith(LICENCE_NAMES):
                holders.setdefault(file.read_text("utf-8", "replace"), []).append(name)
    for text, names in holders.items():
        sections.append(f"\n{'=' * 79}\n{', '.join(names)}\n\n{text}")
    sys.stdout.buffer.write("\n".join(sections).encode())


if __name__ == "__main__":
    main(sys.argv[1])
