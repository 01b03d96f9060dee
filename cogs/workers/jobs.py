"""Work for other processes. Each job imports what it needs, so the bot never loads NumPy."""

import io
import multiprocessing
import os
import signal
import threading
import zipfile
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from blackjack.lab.coach import Odds
from blackjack.rules import Rules, name_of

_FITS_AN_UPLOAD = 8 * 2**20


def start_worker() -> None:
    """Yield the processor to the bot, and never outlive it."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=follow_parent, daemon=True).start()


def solve(rules: Rules) -> Odds:
    from blackjack.lab.solver import odds

    return odds(rules)


def strategy_chart(rules: Rules) -> bytes:
    from blackjack.lab.basic import basic_chart
    from blackjack.lab.plots import plot_chart

    return plot_chart(basic_chart(rules), f"Basic strategy for {name_of(rules)} rules")


def bankroll_chart(balances: Sequence[int], symbol: str) -> bytes:
    from blackjack.lab.plots import plot_bankroll

    return plot_bankroll(balances, symbol)


@dataclass(frozen=True)
class Simulation:
    rates: tuple[float, float, float]
    ev: float
    margin: float
    exact_ev: float
    run_hands: int
    broke: float
    plot: bytes


def simulate(
    rules: Rules, name: str, hands: int, stakes: tuple[int, int], symbol: str, seed: int
) -> Simulation:
    """`stakes` are the starting bankroll and the flat bet."""
    from blackjack.lab import plots, runs, simulator, solver, strategies

    strategy = strategies.built_in(name, rules)
    assert strategy.plan
    tally = deque(simulator.simulate(rules, strategy, hands, seed, simulator.threads(1)), 1).pop()
    run = runs.bankroll_runs(rules, strategy, tally, *stakes, seed, longest=1000)
    exact = solver.evaluate(rules, strategy.plan)
    plot = plots.plot_runs({name: run}, symbol)
    return Simulation(tally.rates, tally.ev, tally.margin, exact.ev, run.hands[-1], run.broke, plot)


def export_player(path: Path, user_id: int) -> list[tuple[str, bytes]]:
    from casino.players import mydata

    parts = enumerate(mydata.export(path, user_id), 1)
    return [_packed("mydata.json" if n == 1 else f"mydata-{n}.json", data) for n, data in parts]


def export_ledger(
    path: Path, guild_id: int, user_id: int | None, part: int
) -> tuple[tuple[str, bytes], bool]:
    from db import ledger

    data, more = ledger.as_csv(path, guild_id, user_id, part)
    return _packed(f"ledger-{part + 1}.csv" if part else "ledger.csv", data), more


def _packed(name: str, data: bytes) -> tuple[str, bytes]:
    if len(data) <= _FITS_AN_UPLOAD:
        return name, data
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return f"{name}.zip", out.getvalue()
