import json
import math
import os
import re
import signal
import subprocess
import sys

import pytest
from pytest import approx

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


# One deck dealt deep has so large an edge that a precise run is short.
DEEP = "simulate --rules vegas-strip --decks 1 --penetration 85 --seed 7"
SPREAD = f"{DEEP} --count ko --spread 8 --sit-out --bankroll 10000 --table-min 10 --hours 8"


def test_a_counter_gets_figures_a_bankroll_and_a_page(lab, tmp_path):
    result = lab(f"{DEEP} --bets 1,2,4,8 --bankroll 1000 --bet 5 --risk 5% --plot plan.png")
    ev, sd = result["ev"], result["sd"]
    assert [result[key] for key in ("score", "n0", "win_per_100", "win_per_hour")] == approx(
        [1e6 * (ev / sd) ** 2, (sd / ev) ** 2, 100 * ev, 500 * ev]
    )
    assert result["risk_of_ruin"] == approx(math.exp(-2 * ev * 200 / sd**2))
    assert result["risk_range"][0] < result["risk_of_ruin"] < result["risk_range"][1]
    assert math.exp(-2 * ev * result["bankroll_needed"] / 5 / sd**2) == approx(0.05)
    assert result["largest_unit"] == approx(5000 / result["bankroll_needed"])
    assert result["bets_in_dollars"] == {"0": 5, "1": 10, "2": 20, "3": 40}
    assert result["bankroll"].keys() == {"runs", "broke", "hands", "bands"}
    assert all(result["margins"][key] > 0 for key in ("score", "sd", "risk_of_ruin", "trip_high"))
    assert result["counts"][0].keys() == {"count", "share", "ev", "sd", "ev_stderr"}
    assert sum(count["share"] for count in result["counts"]) == approx(1)
    assert (tmp_path / "plan.png").read_bytes().startswith(b"\x89PNG")


def test_the_answer_fits_a_screen_and_every_figure_has_its_error(blackjack):
    shown = blackjack(
        *f"{DEEP} --bets 1,2,4,8 --bankroll 10000 --hours 8".split(), COLUMNS=80
    ).stdout
    assert sum(len(line) // 81 + 1 for line in shown.splitlines()) <= 24
    assert re.search(r"Bet +\$\d\d +\$\d+ ", shown), "the unit is found, in whole dollars"
    for name in ("Win per hour", "Risk of ruin", "Median after", "Edge on all", "SCORE", "N0"):
        assert re.search(f"{name}.* ± ", shown), name
    assert "Return per hand" not in shown
    assert "sized for a risk of 5%" in shown


def test_a_short_comparison_names_no_winner_and_json_has_the_same_warnings(blackjack, lab):
    line = (
        "simulate --penetration 75 --count hi-lo --count ko --hands 1e3 --strategy simple --seed 1"
    )
    shown, results = blackjack(*line.split(), COLUMNS=200).stdout, lab(line)
    assert re.search("hi-lo +ko", shown)
    assert [result["best"] for result in results] == [False, False]
    classic, *_, verdict = results[0]["warnings"]
    assert ("classic game" in classic, verdict.startswith("No winner")) == (True, True)
    assert all(warning in shown for result in results for warning in result["warnings"])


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


def test_without_numba_it_takes_the_slow_path_and_gives_only_exact_money(blackjack, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    line = "simulate --strategy simple --hands 300 --bankroll 500 --json".split()  # noqa: SIM905
    exact, counted = (
        json.loads(blackjack(*line, *more).stdout) for more in ([], ["--penetration", "75"])
    )
    assert (exact["hands"], exact["risk_of_ruin"], counted["hands"]) == (300, 1, 300)
    assert "slow path" in exact["warnings"][-1]
    assert not {"unit", "risk_of_ruin", "bankroll"} & counted.keys()
    assert any(re.search("sum of money needs.*pip install", text) for text in counted["warnings"])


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
