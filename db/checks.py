"""The audit's queries. Each finds rows that should not exist."""

from collections.abc import Iterator
from itertools import groupby

from db.tx import Row, Tx


def counts(tx: Tx) -> tuple[int, int]:
    """Bankrolls and rounds."""
    return tx.value("SELECT count(*) FROM bankrolls"), tx.value("SELECT count(*) FROM rounds")


def damage(tx: Tx) -> list[str]:
    return [verdict for (verdict,) in tx.rows("PRAGMA integrity_check") if verdict != "ok"]


def orphans(tx: Tx) -> Iterator[Row]:
    return tx.run("SELECT * FROM pragma_foreign_key_check")


def balances_off_their_ledger(tx: Tx) -> Iterator[Row]:
    return tx.run(
        """SELECT user_id, guild_id, balance,
            (SELECT coalesce(sum(amount), 0) FROM ledger WHERE bankroll_id = b.id) AS summed
        FROM bankrolls b WHERE balance != summed"""
    )


def entries_out_of_step(tx: Tx) -> Iterator[Row]:
    return tx.run(
        """SELECT id, bankroll_id FROM (
            SELECT *, lag(balance, 1, 0) OVER (PARTITION BY bankroll_id ORDER BY id) AS before
            FROM ledger) WHERE balance != before + amount"""
    )


def records_off_their_hands(tx: Tx) -> Iterator[Row]:
    return tx.run(
        """SELECT id, (SELECT sum(net) FROM records WHERE bankroll_id = b.id) AS recorded,
            (SELECT coalesce(sum(net), 0) FROM seats WHERE bankroll_id = b.id) AS dealt
        FROM bankrolls b WHERE recorded IS NOT dealt"""
    )


def entries_without_a_seat(tx: Tx) -> Iterator[Row]:
    return tx.run(
        """SELECT id FROM ledger l WHERE kind IN ('stake', 'payout') AND NOT EXISTS (
            SELECT 1 FROM seats WHERE round_id = l.round_id AND +bankroll_id = l.bankroll_id)"""
    )


def every_round(tx: Tx) -> Iterator[list[Row]]:
    """Its seats, each with what the ledger says that it staked and was paid."""
    seats = tx.run(
        """SELECT r.id, rules, moves, result, place, bankroll_id, bet, hand_key, net, staked, paid,
            coalesce(table_id, r.id) IN (SELECT id FROM live) AS timed
        FROM rounds r LEFT JOIN seats s ON s.round_id = r.id LEFT JOIN (
            SELECT round_id AS of_round, bankroll_id AS of_bankroll,
                -sum(amount) FILTER (WHERE kind = 'stake') AS staked,
                sum(amount) FILTER (WHERE kind = 'payout') AS paid
            FROM ledger WHERE round_id IS NOT NULL GROUP BY 1, 2
        ) ON of_round = r.id AND of_bankroll = bankroll_id ORDER BY r.id, place"""
    )
    return (list(rows) for _, rows in groupby(seats, lambda row: row["id"]))
