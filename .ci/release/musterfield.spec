# PyInstaller's recipe for the download. build.py runs it, and first writes the icon that it names.
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

import game
from game.folders import package_folder

root, icon = Path(SPECPATH).parents[1], os.environ["MUSTERFIELD_ICON"]
emblems, fonts = package_folder("tkinter_icons_rpga"), package_folder("pygame_gui") / "data"
datas = [
    (root / "assets", "game/assets"),
    (root / "scenarios", "game/scenarios"),
    (emblems / "glyphmap.json", "tkinter_icons_rpga"),
    (emblems / "fonts", "tkinter_icons_rpga/fonts"),
    *((font, "pygame_gui/data") for weight in ("Regular", "Bold") for font in fonts.glob(f"NotoSans*-{weight}.?tf")),
]
worker = "win32" if sys.platform == "win32" else "posix"
analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    pathex=[str(root)],
    datas=[(str(source), folder) for source, folder in datas],
    hiddenimports=[*collect_submodules("game"), f"joblib.externals.loky.backend.popen_loky_{worker}"],
    excludes=["pygame_gui", "tkinter", "tkinter_icons", "tkinter_icons_rpga", "setuptools", "pytest", "readline"],
)
# The system's own graphics drivers need the system's own C++ library, which may be newer than the builder's.
analysis.binaries = [each for each in analysis.binaries if each[0] not in ("libstdc++.so.6", "libgcc_s.so.1")]
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


if sys.platform == "linux":
    programs = [program("musterfield", True)]
else:
    # A program either opens without a console or prints to one, so there is one of each.
    programs = [program("Musterfield", False), program("musterfield-cli", True)]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Musterfield", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Musterfield.app",
        icon=icon,
        version=game.__version__,
        info_plist={"NSHighResolutionCapable": True, "CFBundleExecutable": "Musterfield", "LSBackgroundOnly": False},
    )
