"""Puts the library and the command in the wheel, from the installation at SHOSHI_PREFIX or else from a new build."""

import os
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CarryShoshi(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if "SHOSHI_PREFIX" in os.environ:
            prefix = Path(os.environ["SHOSHI_PREFIX"])
        else:
            checkout = Path(self.root).parents[1]
            subprocess.run(["make", "-C", checkout, "stage", "PROFILE=release"], check=True)
            prefix = checkout / "build/release/stage"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_")
        build_data["shared_scripts"] = {str(prefix / "bin/shoshi"): "shoshi"}
        build_data["force_include"] = {str((prefix / "lib/libshoshi.so").resolve()): "shoshi/libshoshi.so"}
        build_data["extra_metadata"] = {
            str(prefix / "share/doc/shoshi"): "shoshi",
            str(prefix / "share/shoshi/licences"): "models",
        }
