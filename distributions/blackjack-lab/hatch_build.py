"""Finds the package: two folders up in the repository, and beside this file in an sdist."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Package(BuildHookInterface):
    def initialize(self, version, build_data):
        here = Path(self.root)
        root = here if (here / "blackjack").is_dir() else here.parents[1]
        build_data["force_include"][str(root / "blackjack")] = "blackjack"
