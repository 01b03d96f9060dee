import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from tests.support.programs import clean_environment

PROJECT = Path(__file__).parents[2]


PIP = (sys.executable, "-m", "pip")


@pytest.fixture
def run(tmp_path):
    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def install(run, tmp_path, source):
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", source)
    venv.create(tmp_path / "venv")
    run(*PIP, "--python", tmp_path / "venv", "install", "--no-deps", *tmp_path.glob("*.whl"))
    # The libraries are borrowed. A path in a .pth file does not bring this checkout with it.
    (packages,) = (tmp_path / "venv").rglob("site-packages")
    (packages / "libraries.pth").write_text(str(Path(pytest.__file__).parents[1]))
    return tmp_path / "venv" / Path(sys.executable).parent.name, packages


def test_the_lab_alone_installs_one_package_and_no_discord(run, tmp_path):
    folder = PROJECT / "distributions/blackjack-lab"
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path],
        cwd=folder,
        check=True,
    )
    scripts, packages = install(run, tmp_path, *tmp_path.glob("*.tar.gz"))
    assert {path.name.split("-")[0] for path in packages.iterdir()} == {
        "blackjack",
        "blackjack_lab",
        "libraries.pth",
    }
    script = "from blackjack.lab.files.index_csv import *; print(len(load_indices('i18').plays))"
    assert run(scripts / "python", "-c", script) == "18\n"
    assert "-1.5521%" in run(scripts / "blackjack", "odds")
    lab, whole = (
        tomllib.loads((root / "pyproject.toml").read_text())["project"]
        for root in (folder, PROJECT)
    )
    assert lab["version"] == whole["version"]
    assert lab["optional-dependencies"].items() < whole["optional-dependencies"].items()
    assert {one for one in whole["dependencies"] if "discord" not in one} > {*lab["dependencies"]}


def test_both_commands_work_from_a_wheel_in_any_folder(run, tmp_path):
    scripts, packages = install(run, tmp_path, PROJECT)
    assert len(list(packages.glob("cogs/ui/locales/*.po"))) >= 5
    assert str(packages) in run(scripts / "python", "-c", "import bot.client, db; print(db)")
    assert "-1.5521%" in run(scripts / "blackjack", "odds")
    (tmp_path / "in.csv").write_text("id,balance\n7,5")
    run(scripts / "blackjack-bot", "import", "in.csv", "--guild", "1")
    assert "Everything adds up" in run(scripts / "blackjack-bot", "audit")


def test_the_bot_starts_without_the_heavy_libraries():
    heavy = "{'numpy', 'numba', 'matplotlib', 'PIL', 'prometheus_client', 'simcord'}"
    script = f"import sys, bot.cli, bot.process; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_rules_need_only_the_standard_library():
    script = "import blackjack.bets, blackjack.receipt, blackjack.sheets"
    assert subprocess.run([sys.executable, "-S", "-c", script], cwd=PROJECT).returncode == 0
