"""Builds dist/Musterfield, a folder that runs with no Python, for the system that this runs on.

uv run --isolated --no-project --with-requirements .ci/release/requirements.txt .ci/release/build.py [--archive]
"""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.insert(0, str(ROOT))

SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}
_NOTICE = re.compile(r"licen[cs]e|copying|notice|lgpl|\bofl\b", re.IGNORECASE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--output", type=Path, default=ROOT / "dist", metavar="FOLDER", help="default: dist")
    parser.add_argument("--archive", action="store_true", help="also pack it into one file")
    args = parser.parse_args()
    if wrong := [
        f"{pin} (found {found})" for pin in pins() if (found := distribution(pin.name).version) not in pin.specifier
    ]:
        sys.exit(f"These are not the versions in .ci/release/requirements.txt: {', '.join(wrong)}")
    folder = build(args.output.resolve())
    print(archived(folder) if args.archive else folder)


def pins() -> list[Requirement]:
    """Those that apply to this system."""
    lines = (HERE / "requirements.txt").read_text("utf-8").splitlines()
    every = (Requirement(line) for line in lines if line[:1].isalpha())
    return [pin for pin in every if not pin.marker or pin.marker.evaluate()]


def build(output: Path) -> Path:
    import PyInstaller.__main__

    from game.render.program_icon import program_icon
    from game.render.snapshot import encoded

    folder = output / "Musterfield"
    with tempfile.TemporaryDirectory() as scratch:
        icon, built = Path(scratch, "musterfield.png"), Path(scratch, "built")
        icon.write_bytes(encoded(program_icon(512), "PNG"))
        os.environ["MUSTERFIELD_ICON"] = str(icon)
        places = ["--distpath", str(built), "--workpath", str(Path(scratch, "work"))]
        PyInstaller.__main__.run([str(HERE / "musterfield.spec"), "--log-level=WARN", *places])
        if (folder / "NOTICES.txt").exists():
            shutil.rmtree(folder)
        if sys.platform == "darwin":
            shutil.copytree(built / "Musterfield.app", folder / "Musterfield.app", symlinks=True)
        else:
            shutil.copytree(built / "Musterfield", folder, symlinks=True)
        if sys.platform == "linux":
            shutil.copy(icon, folder)
    (folder / "NOTICES.txt").write_text("\n\n".join(notices()), "utf-8")
    shutil.copytree(ROOT / "docs", folder / "docs")
    for name in ("README.md", "CHANGELOG.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


def notices() -> Iterator[str]:
    """The licences of Python, of each library and of the data, each under a heading."""
    yield _heading("Musterfield includes the software and data below, each under its own licence.")
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    found = next(file for place in places for file in sorted(place.glob("LICENSE*")))
    yield _heading(f"Python {platform.python_version()}") + found.read_text("utf-8")
    for pin in pins():
        library = distribution(pin.name)
        files = [
            each for each in library.files or () if _NOTICE.search(each.name) and each.suffix not in (".py", ".pyc")
        ]
        texts = [Path(str(each.locate())).read_text("utf-8", errors="replace") for each in files]
        stated = library.metadata.get("License-Expression") or library.metadata.get("License") or ""
        if not texts and not stated:
            sys.exit(f"{pin.name} states no licence.")
        yield _heading(f"{library.name} {library.version}") + "\n\n".join(dict.fromkeys(texts) or [stated])
    for file in (
        HERE / "data-notices.txt",
        *(ROOT / "assets" / "bestiary" / name for name in ("README.md", "OGL.txt")),
    ):
        yield _heading(file.relative_to(ROOT).as_posix()) + file.read_text("utf-8")


def _heading(title: str) -> str:
    return f"{'=' * 79}\n{title}\n{'=' * 79}\n"


def archived(folder: Path) -> Path:
    from game import __version__

    stem = folder.parent / f"Musterfield-{__version__}-{SYSTEMS[sys.platform]}-{platform.machine().lower()}"
    if sys.platform == "darwin":
        # Unlike Python's zip, this keeps the links and signatures of an application.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    kind = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(stem), kind, folder.parent, folder.name))


if __name__ == "__main__":
    main()
