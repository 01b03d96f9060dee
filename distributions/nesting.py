"""Builds the wheel with `bot`, `casino`, `cogs` and `db` inside `discord_blackjack`.

Most bots have modules of those names, which ours would hide or be hidden by. An editable install
is left as the checkout has it.
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE, NESTED = "discord_blackjack", ("bot", "casino", "cogs", "db")
_NAME = "|".join(NESTED)


def with_nested_imports(code):
    code = re.sub(
        rf"(?m)^( *)from (({_NAME})(\.\S+)?) import ", rf"\1from {PACKAGE}.\2 import ", code
    )
    return re.sub(rf"(?m)^( *)import ({_NAME})$", rf"\1from {PACKAGE} import \2", code)


class Nesting(BuildHookInterface):
    def initialize(self, version, build_data):
        self._rewritten = TemporaryDirectory()
        if version == "editable":
            return
        for name in (PACKAGE, *NESTED):
            for file in self._files_in(name):
                place = file if name == PACKAGE else PACKAGE / file
                build_data["force_include"][str(self._as_installed(file))] = str(place)

    def _files_in(self, package):
        """Leaves out what .gitignore names, such as a database or a token that was left there."""
        found = (file.relative_to(self.root) for file in Path(self.root, package).rglob("*"))
        return [
            file
            for file in sorted(found)
            if (self.root / file).is_file()
            and "__pycache__" not in file.parts
            and not self.build_config.path_is_excluded(str(file))
        ]

    def _as_installed(self, file):
        source, copy = self.root / file, self._rewritten.name / file
        if file.suffix != ".py":
            return source
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(with_nested_imports(source.read_text("utf-8")), "utf-8")
        return copy

    def finalize(self, version, build_data, artifact_path):
        self._rewritten.cleanup()
