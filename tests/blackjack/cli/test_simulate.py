import json
import math
import os
import re
import signal
import subprocess
import sys

import pytest
from pytest import approx

from blackjack import Rules
from blackjack.cli.report import print_tables
from blackjack.cli.stakes import Stakes
from blackjack.cli.trials import FinishedTrial
from blackjack.lab import Simulation
from blackjack.lab.simulation.trial import Trial
from tests.support.programs import clean_environment


def test_sampled_rates_are_not_called_exact(blackjack):
    shown = blackjack("simulate", "--rules", "casino", "--hands", "100").stdout
    assert "Tie" in shown
    assert "(exact)" not in shown
    assert "Exact win" not in shown


def test_simulate_side_by_side_with_bankroll_runs(lab, tmp_path):
    simple, beta = lab(
        "simulate --hands 1e3 --seed 1 --strategy simple --strategy beta --plot out.png"
    )
    assert simple["hands"] == 1000
    assert simple["win"] + simple["push"] + simple["lose"] == approx(1)
    assert simple["bankroll"]["broke"] < beta["bankroll"]["broke"]
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


COUNTER = (
    "simulate --rules casino --penetration 75 --count hi-lo --bets 1,1,2,4,6,8 "
    "--indices illustrious-18 --hands 9m --seed 7"
)
SPREAD = "simulate --rules casino --penetration 75 --count ko --spread 8 --hands 9m --seed 7"


def test_a_counter_gets_figures_a_bankroll_and_a_plot(lab, tmp_path):
    result = lab(f"{COUNTER} --bankroll 5000 --bet 5 --risk 5% --plot counts.png")
    ev, sd = result["ev"], result["sd"]
    assert [result[key] for key in ("score", "n0", "win_per_100")] == approx(
        [1e6 * (ev / sd) ** 2, (sd / ev) ** 2, 100 * ev]
    )
    assert result["risk_of_ruin"] == approx(math.exp(-2 * ev * 1000 / sd**2))
    assert result["risk_range"][0] < result["risk_of_ruin"] < result["risk_range"][1]
    assert math.exp(-2 * ev * result["bankroll_needed"] / 5 / sd**2) == approx(0.05, abs=1e-5)
    assert sum(count["share"] for count in result["counts"]) == approx(1)
    assert (tmp_path / "counts.png").read_bytes().startswith(b"\x89PNG")


def test_a_spread_turns_a_bankroll_and_a_risk_into_bets(lab):
    result = lab(f"{SPREAD} --bankroll 10000 --risk 5%")
    assert 0.049 < result["risk_of_ruin"] <= 0.05
    assert max(result["bets_in_dollars"].values()) == approx(8 * result["unit"])
    assert result["win_per_100_in_dollars"] == approx(result["win_per_100"] * result["unit"])
    assert result["counts"][0].keys() == {"count", "share", "ev", "sd", "ev_stderr"}


def test_counts_are_compared_side_by_side(blackjack):
    line = "simulate --penetration 75 --count hi-lo --count ko --hands 1e5 --strategy simple"
    shown = blackjack(*line.split(), COLUMNS=200).stdout
    assert re.search("simple, hi-lo +simple, ko", shown)
    assert "Running count" in shown


def test_a_risk_comes_with_its_range_and_the_largest_unit(capsys):
    result = Simulation("basic", 1, 10**7, 0.43, 0.08, 0.49, 0.009, 0.0007, 2.3, 1.4, (), None)
    trial, stakes = Trial.of(Rules(), "simple", 1), Stakes(500, 500_000, 0.05, None)
    print_tables([FinishedTrial(trial, result, stakes)])
    shown = capsys.readouterr().out
    assert re.search(r"95% range of that risk +1.98% to 5.59%", shown)
    assert re.search(r"Largest unit for this risk +\$5.67", shown)
    assert "Run more --hands" in shown
    assert "pass it as --bet" in shown


def test_a_lucky_sample_does_not_make_a_losing_game_safe(lab):
    result = lab("simulate --rules vegas-strip --hands 1e5 --seed 1 --risk 5%")
    assert result["ev"] > 0
    assert result["score"] is None
    assert result["bankroll_needed"] is None


def test_a_second_start_does_not_compile(blackjack, command):
    line = ("simulate", "--hands", "9", "--strategy", "simple")
    blackjack(*line)
    done = command("blackjack", *line, NUMBA_DEBUG_CACHE=1)
    assert "data loaded" in done.stderr
    assert "data saved" not in done.stderr


def test_without_numba_it_takes_the_slow_path(command, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['numba'] = None")
    done = command("blackjack", "simulate", "--hands", "3000", "--json", PYTHONPATH=tmp_path)
    assert "slow path" in done.stderr
    assert json.loads(done.stdout)["hands"] == 3000


@pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX terminal")
def test_on_a_terminal_it_asks_and_ctrl_c_prints_what_was_counted():
    ours, theirs = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "blackjack", "simulate"],
        stdin=theirs,
        stderr=theirs,
        stdout=subprocess.PIPE,
        env=clean_environment(TERM="xterm"),
    ) as running:
        os.close(theirs)
        os.write(ours, b"2\n2b\n")
        shown = b""
        while not any(f" {percent}%".encode() in shown for percent in range(1, 100)):
            shown += os.read(ours, 4096)
        running.send_signal(signal.SIGINT)
        printed = running.communicate(timeout=60)[0].decode()
    os.close(ours)
    assert running.returncode == 0
    assert "2 decks" in printed
    assert "Return per hand" in printed
    assert "2,000,000,000" not in printed


def test_a_spark_cluster_gives_the_same_totals_as_threads(command, lab, need):
    need("java")
    line = f"{SPREAD} --backend spark --master local-cluster[2,1,1024] --json"
    # Java's optimising compiler would cost more than it saves in so short a run.
    quick = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    done = command("blackjack", *line.split(), JAVA_TOOL_OPTIONS=quick)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == lab(SPREAD)


def test_spark_says_what_to_install(blackjack, monkeypatch, tmp_path):
    line = "simulate --hands 9 --strategy simple --backend spark".split()  # noqa: SIM905
    assert "Java 17" in blackjack(*line, JAVA_HOME=tmp_path).stderr
    monkeypatch.setitem(sys.modules, "pyspark", None)
    assert "pip install pyspark" in blackjack(*line).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_thousand_workers_fit_in_a_small_address_space():
    line = "-m blackjack simulate --strategy simple --hands 1e8 --workers 1024 --json"
    done = subprocess.run(
        ["sh", "-c", f'ulimit -v {1536 * 1024}; exec "$0" {line}', sys.executable],
        capture_output=True,
        env=clean_environment(),
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["hands"] == 10**8


def test_a_trial_can_run_without_loading_numba():
    script = (
        "import sys; from blackjack import Rules; from blackjack.lab import strategies;"
        "from blackjack.lab.simulation import simulator;"
        "from blackjack.lab.simulation.trial import Trial;"
        "trial = Trial(Rules(), strategies.built_in('simple', Rules()), 1, use_numba=False);"
        "assert trial.tally(500, simulator.threads(1)).hands == 500;"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, env=clean_environment())
