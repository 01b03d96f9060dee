import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support.programs import clean_environment

PROJECT = Path(__file__).parents[2]


def test_both_commands_work_from_a_wheel_in_any_folder(tmp_path):
    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    pip, scripts = (
        (sys.executable, "-m", "pip"),
        tmp_path / "venv" / Path(sys.executable).parent.name,
    )
    run(*pip, "wheel", "--no-deps", "--no-build-isolation", PROJECT)
    venv.create(tmp_path / "venv")
    run(*pip, "--python", tmp_path / "venv", "install", "--no-deps", *tmp_path.glob("*.whl"))
    # The libraries are borrowed. A path in a .pth file does not bring this checkout with it.
    (packages,) = (tmp_path / "venv").rglob("site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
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
