"""The audit's queries. Each finds rows that should not exist."""

from collections.abc import Iterator
from itertools import groupby

from db.erasure import ABANDONED
from db.tx import Row, Tx


def counts(tx: Tx) -> tuple[int, int]:
    """Returns the number of bankrolls and the number of rounds."""
    return tx.value("SELECT count(*) FROM bankrolls"), tx.value("SELECT count(*) FROM rounds")


def damage(tx: Tx) -> list[str]:
    return [verdict for (verdict,) in tx.rows("PRAGMA integrity_check") if verdict != "ok"]


def orphans(tx: Tx) -> Iterator[Row]:
    return tx.run("SELECT * FROM pragma_foreign_key_check")


def balances_off_their_ledger(tx: Tx) -> Iterator[Row]:
    return tx.run(
        """SELECT user_id, guild_id, balance,
            (SELECT coalesce(sum(amount), 0) FROM ledger WHERE bankroll_id = b.id) AS summed
        FROM bankrolls b WHERE balance != summed AND user_id >= 0"""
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
            (SELECT coalesce(sum(net), 0) FROM seats
             WHERE bankroll_id = b.id AND entrant_id IS NULL) AS dealt
        FROM bankrolls b WHERE recorded IS NOT dealt AND user_id >= 0"""
    )


def entries_without_a_seat(tx: Tx) -> Iterator[Row]:
    return tx.run(
        f"""SELECT id FROM ledger l WHERE kind IN ('stake', 'payout')
        AND bankroll_id NOT IN {ABANDONED} AND NOT EXISTS (
            SELECT 1 FROM seats WHERE round_id = l.round_id AND +bankroll_id = l.bankroll_id)"""
    )


def entrants_off_their_ledgers(tx: Tx) -> Iterator[Row]:
    """Finds entrants whose chips, hands, fee or payout differ from their rounds and ledgers."""
    return tx.run(
        """SELECT e.id, tournament_id FROM entrants e JOIN tournaments t ON t.id = tournament_id
        LEFT JOIN (SELECT entrant_id, count(*) AS dealt, sum(coalesce(net, -bet - raised)) AS won,
                       sum(net NOT NULL AND made_by GLOB '*[tTcC]') AS abandoned
                   FROM seats JOIN rounds r ON r.id = round_id
                   WHERE entrant_id NOT NULL GROUP BY 1) ON entrant_id = e.id
        WHERE bankroll_id NOT NULL AND (
            stack IS NOT (SELECT sum(amount) FROM chip_ledger c WHERE c.entrant_id = e.id)
            OR stack != json_extract(terms, '$.chips') + coalesce(won, 0)
            OR played != coalesce(dealt, 0) OR played > json_extract(terms, '$.hands')
            OR (json_extract(terms, '$.must_play_half') AND timed_out != coalesce(abandoned, 0))
            OR (state = 'over' AND payout AND NOT paid)
            OR payout * paid - json_extract(terms, '$.fee') != (
                SELECT coalesce(sum(amount), 0) FROM ledger
                WHERE event_id = t.id AND bankroll_id = e.bankroll_id))"""
    )


def pots_not_paid_in_full(tx: Tx) -> Iterator[Row]:
    return tx.run(
        """SELECT t.id FROM tournaments t JOIN entrants ON tournament_id = t.id GROUP BY t.id
        HAVING count(place) AND sum(payout) !=
            json_extract(terms, '$.prize') + count(*) * json_extract(terms, '$.fee')"""
    )


def purchases_off_the_ledger(tx: Tx) -> Iterator[Row]:
    """Finds purchases that were not charged exactly once, and claims that have no grant."""
    return tx.run(
        """SELECT c.id FROM claims c JOIN bankrolls b ON b.id = c.bankroll_id
        WHERE source = 'bought' AND 'role' IS NOT (
            SELECT group_concat(kind) FROM ledger WHERE event_id = c.id AND bankroll_id = b.id)
        OR NOT EXISTS (SELECT 1 FROM grants g
            WHERE (g.guild_id, g.role_id, g.user_id) = (b.guild_id, c.role_id, b.user_id))"""
    )


def gifts_out_of_balance(tx: Tx) -> Iterator[Row]:
    """A gift has only one side once the other player has been erased."""
    return tx.run(
        """SELECT min(id) FROM ledger WHERE event_id IS NOT NULL AND kind = 'gift' GROUP BY event_id
        HAVING sum(amount) AND (count(*) > 1 OR NOT EXISTS (SELECT 1 FROM deletions))"""
    )


def every_round(tx: Tx) -> Iterator[list[Row]]:
    """Yields each round's seats, with what the ledger says that it staked and was paid."""
    seats = tx.run(
        f"""SELECT r.id, rules, moves, result, place, bet, hand_key, net, staked, paid,
            iif(bankroll_id IN {ABANDONED}, NULL, bankroll_id) AS bankroll_id,
            coalesce(table_id, r.id) IN (SELECT id FROM live) AS timed
        FROM rounds r LEFT JOIN seats s ON s.round_id = r.id LEFT JOIN (
            SELECT round_id AS of_round, bankroll_id AS of_bankroll,
                -sum(amount) FILTER (WHERE kind = 'stake') AS staked,
                sum(amount) FILTER (WHERE kind = 'payout') AS paid
            FROM (SELECT round_id, bankroll_id, kind, amount FROM ledger UNION ALL
                  SELECT round_id, bankroll_id, kind, amount
                  FROM chip_ledger JOIN entrants e ON e.id = entrant_id)
            WHERE round_id IS NOT NULL GROUP BY 1, 2
        ) ON of_round = r.id AND of_bankroll = s.bankroll_id ORDER BY r.id, place"""
    )
    return (list(rows) for _, rows in groupby(seats, lambda row: row["id"]))
