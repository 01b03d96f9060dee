"""Statistics, history and leaderboards."""

from blackjack.hand import Hand
from blackjack.lab.coach import in_words
from blackjack.round import Move
from blackjack.view import total_in_words
from casino.players.records import (
    MIN_HANDS,
    PAGE,
    Habit,
    History,
    Leaderboard,
    PastHand,
    Record,
    Standing,
    Stats,
)
from casino.scenes import Game
from cogs.ui import hand
from cogs.ui.screen import Attachment, Button, Menu, Place, Row, Screen, action, card, pager
from cogs.ui.text import cards, count, face, one_line, when, who
from db.casinos import Settings
from db.decisions import By, Decision
from db.tx import label

RANKING_NAMES = {
    "net": "net winnings",
    "bankroll": "bankroll",
    "win-rate": "win rate",
    "accuracy": "accuracy",
}
_NOTES = {
    By.PLAYER: "",
    By.HINT: " (hinted)",
    By.TIMEOUT: " (timed out)",
    By.HOUSE: " (by the house)",
}


def stats(name: str, found: Stats, chart: bytes | None) -> Screen:
    record, settings = found.record, found.casino.settings
    money, season = settings.money, found.casino.season
    embed = card("Stats" if season == 1 else f"Stats for season {season}")
    embed.set_author(name=one_line(name))
    accuracy = f"{record.correct:,} of {count(record.decisions, 'decision')}"
    for title, value in {
        "Hands": f"{record.hands:,}\n{count(record.naturals, 'natural')}",
        "Results": f"{record.wins:,} won ({record.wins / record.hands:.0%})\n"
        f"{record.ties:,} tied\n{record.losses:,} lost",
        "Streaks": f"Now: {_streak(record.streak)}\nBest: {_streak(record.best_streak)}\n"
        f"Worst: {_streak(record.worst_streak)}",
        "Bankroll": f"{money(found.balance)}\nPeak: {money(max(record.peak, found.balance))}",
        "Restarts": f"{record.restarts:,}",
        "Accuracy": f"{_share(record.correct / record.decisions)}\n{accuracy}"
        if record.decisions
        else "Nothing to grade yet",
    }.items():
        embed.add_field(name=title, value=value)
    embed.add_field(name="Net result", value=_net(record, settings), inline=False)
    if found.habits:
        habits = "\n".join(_habit(habit, settings) for habit in found.habits)
        embed.add_field(name="Costliest habits", value=habits, inline=False)
    if waiting := record.hands - record.graded:
        embed.set_footer(
            text=f"Still being graded, and counted as luck until then: {count(waiting, 'hand')}."
        )
    first, last = found.balances[0], found.balances[-1]
    alt = (
        f"A line chart of the bankroll over the last {count(len(found.balances) - 1, 'hand')}: "
        f"from {money(first)} to {money(last)}, with a high of {money(max(found.balances))}."
    )
    return Screen(embed, picture=Attachment("bankroll.png", chart, alt) if chart else None)


def _share(fraction: float) -> str:
    """Only perfect play shows as 100%."""
    return "100%" if fraction == 1 else f"{min(fraction, 0.999):.1%}"


def _streak(length: int) -> str:
    return f"{abs(length):,} {'won' if length > 0 else 'lost'}" if length else "none"


def _net(record: Record, settings: Settings) -> str:
    signed, below = settings.signed, record.luck_percentile
    word, share = ("Luckier", below) if below >= 0.5 else ("Unluckier", 1 - below)
    tail = (
        "more than 99.9%" if share > 0.999 else f"{share:.1%}" if share > 0.99 else f"{share:.0%}"
    )
    unusual = "very unusual" if share > 0.995 else "unusual" if share > 0.975 else "ordinary"
    return (
        f"**{signed(record.net)}**, made of:\n"
        f"House edge: {signed(record.edge)}\n"
        f"Mistakes: {signed(-record.mistakes)}\n"
        f"Luck: {signed(record.luck)}\n"
        f"{word} than {tail} of players on the same bets, which is {unusual}."
    )


def _habit(habit: Habit, settings: Settings) -> str:
    doing = in_words(habit.move, habit.hand, habit.up)
    return f"{doing}: {settings.money(habit.cost)} ({count(habit.times, 'time')})"


def history(user_id: int, found: History, page: int) -> Screen:
    numbered = list(enumerate(found.hands, page * PAGE + 1))
    lines = [
        f"{number}. {when(past.at)} {_summary(past, found.settings)}" for number, past in numbered
    ]
    embed = card("Your hands", "\n".join(lines) or "Nothing here yet. `/blackjack` deals a hand.")
    options = tuple(
        (f"{number}. {_summary(past, found.settings)}"[:100], str(past.round_id))
        for number, past in numbered
    )
    rows: list[Row] = (
        [(Menu("Open a hand", action("past-hand", user_id, page), options),)] if options else []
    )
    if page or found.more:
        rows.append(pager(page, found.more, "history", user_id))
    return Screen(embed, tuple(rows), place=Place.PRIVATE)


def _summary(past: PastHand, settings: Settings) -> str:
    seat = past.seen.seats[past.place]
    totals = "/".join(_total(held.hand) for held in seat.hands)
    result = (
        f"{'won' if seat.net > 0 else 'lost'} {settings.money(abs(seat.net))}"
        if seat.net
        else "tied"
    )
    return f"{result} · {totals} against {_total(past.seen.dealer)}"


def _total(held: Hand) -> str:
    return "blackjack" if held.is_natural else str(held.total)


def past_hand(user_id: int, game: Game, place: int, page: int) -> Screen:
    embed, bet = hand.verdict(game, place), game.seen.seats[place].bet
    steps = [
        _step(number, made, bet, game.settings)
        for number, made in enumerate(game.decisions[place], 1)
    ]
    # In the description, since four long split hands would overflow a field.
    embed.description = "\n".join([str(embed.description), "", *steps])[:4000].strip()
    hand.add_hands(embed, game, place)
    embed.add_field(name="Bet", value=game.settings.money(game.seen.seats[place].stake))
    embed.set_footer(text=f"Round {label(game.id)}")
    buttons = (
        Button("Back", action("history", user_id, page)),
        Button("Receipt", action("receipt", user_id, game.id)),
    )
    return Screen(embed, (buttons,), place=Place.PRIVATE)


def _step(number: int, made: Decision, bet: int, settings: Settings) -> str:
    if made.grade is None:
        price = "not graded yet"
    elif made.grade.loss:
        price = (
            f"{Move(made.grade.best).label} was worth {settings.money(made.grade.cost(bet))} more"
        )
    else:
        price = "best move"
    spot = (
        f"{cards(made.spot.hand)} ({total_in_words(made.spot.hand)}) against {face(made.spot.up)}"
    )
    return f"{number}. {spot}: **{made.move.label}**{_NOTES[made.by]}, {price}"


def leaderboard(user_id: int, board: Leaderboard, by: str, page: int) -> Screen:
    def line(standing: Standing) -> str:
        settings = board.casino.settings
        money = {"net": settings.signed, "bankroll": settings.money}.get(by)
        score = money(int(standing.score)) if money else _share(standing.score)
        return f"**{standing.place:,}.** {who(standing.name, standing.user_id)} · {score}"

    title = f"Leaderboard by {RANKING_NAMES[by]}"
    if board.casino.season > 1:
        title += f", season {board.season}"
    embed = card(title, "\n".join(map(line, board.standings)) or "Nobody is on it yet.")
    embed.add_field(name="Your place", value=line(board.own) if board.own else "You are not on it.")
    if by in ("win-rate", "accuracy"):
        decisions = f" and {MIN_HANDS} decisions" * (by == "accuracy")
        embed.set_footer(text=f"A place takes {MIN_HANDS} hands{decisions}.")
    turning = pager(
        page, board.more, "leaderboard", user_id, by, board.season, words=("Previous", "Next")
    )
    return Screen(embed, (turning,) if page or board.more else ())
