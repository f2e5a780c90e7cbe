"""Puts the library and the command in the wheel, from the installation at SHOSHI_PREFIX or else from a new build.

SHOSHI_WHEEL_PLATFORM is the wheel's tag, where that installation was not built for this machine.
"""

import os
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


def install(checkout: Path) -> Path:
    folder = checkout / "build/python"
    profile = os.environ.get("SHOSHI_PROFILE", "release")
    options = [f"-DSHOSHI_CARGO_DIR={checkout / 'target'}", f"-DSHOSHI_PROFILE={profile}"]
    subprocess.run(["cmake", "-S", checkout, "-B", folder, *options], check=True)
    subprocess.run(["cmake", "--build", folder], check=True)
    subprocess.run(["cmake", "--install", folder, "--prefix", folder / "prefix"], check=True)
    return folder / "prefix"


def this_platform() -> str:
    """The newest tag that this machine accepts, of those that PyPI does. Only the system's C library is linked."""
    tags = list(platform_tags())
    return next((tag for tag in tags if not tag.startswith("linux_")), tags[0])


class CarryShoshi(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        prefix = Path(os.environ.get("SHOSHI_PREFIX") or install(Path(self.root).parents[1]))
        libraries = (prefix / name for name in ("lib/libshoshi.so", "lib/libshoshi.dylib", "bin/shoshi.dll"))
        library = next(path for path in libraries if path.exists())
        command = "shoshi.exe" if library.suffix == ".dll" else "shoshi"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + (os.environ.get("SHOSHI_WHEEL_PLATFORM") or this_platform())
        build_data["shared_scripts"] = {str(prefix / "bin" / command): command}
        build_data["force_include"] = {str(library.resolve()): f"shoshi/{library.name}"}
        build_data["extra_metadata"] = {
            str(prefix / "share/doc/shoshi"): "shoshi",
            str(prefix / "share/shoshi/licences"): "models",
        }
