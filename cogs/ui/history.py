"""A player's past hands."""

from blackjack.hand import Hand
from casino.players.records import PAGE, History
from casino.scenes import Game
from cogs.dispatch import actions
from cogs.ui import hand
from cogs.ui.language import N_, _
from cogs.ui.screen import Button, Menu, Row, Screen, embed, pager, private
from cogs.ui.text import Money, cards, face, move_name, total, when
from db.decisions import By, Decision
from db.rounds import PastHand
from db.tx import label

_MADE_BY = {By.HINT: N_("hinted"), By.TIMEOUT: N_("timed out"), By.HOUSE: N_("by the house")}


def page(user_id: int, found: History) -> Screen:
    money = Money(found.settings.currency)
    numbered = list(enumerate(found.hands, found.page * PAGE + 1))
    lines = [f"{number}. {when(past.at)} {_summary(past, money)}" for number, past in numbered]
    text = "\n".join(lines) or _("Nothing here yet. `/blackjack` deals a hand.")
    options = tuple(
        (f"{number}. {_summary(past, money)}"[:100], str(past.round_id))
        for number, past in numbered
    )
    rows: list[Row] = []
    if options:
        rows.append((Menu(_("Open a hand"), actions.OpenHand(user_id, found.page), options),))
    if found.page or found.more:
        rows.append(pager(found.page, found.more, lambda to: actions.TurnHistory(user_id, to)))
    return private(embed(_("Your hands"), text), *rows)


def _summary(past: PastHand, money: Money) -> str:
    seat = past.seen.seats[past.place]
    result = _("won {amount}") if seat.net > 0 else _("lost {amount}") if seat.net else _("tied")
    totals = "/".join(_total(held.hand) for held in seat.hands)
    how = _("{hand} against {up}", hand=totals, up=_total(past.seen.dealer))
    return f"{result.format(amount=money(abs(seat.net)))} · {how}"


def _total(held: Hand) -> str:
    return _("blackjack") if held.is_natural else str(held.total)


def past_hand(opened: actions.OpenHand, game: Game, place: int) -> Screen:
    shown, seat, money = (
        hand.verdict(game, place),
        game.seen.seats[place],
        Money(game.settings.currency),
    )
    steps = [
        f"{number}. {_step(made, seat.bet, money)}"
        for number, made in enumerate(game.decisions[place], 1)
    ]
    # In the description, since four long split hands would overflow a field.
    shown.description = "\n".join([str(shown.description), "", *steps])[:4000].strip()
    hand.add_hands(shown, game, place)
    shown.add_field(name=_("Bet"), value=money(seat.stake))
    shown.set_footer(text=_("Round {id}", id=label(game.id)))
    back = Button(_("Back"), actions.TurnHistory(opened.owner, opened.page))
    return private(shown, (back, Button(_("Receipt"), actions.GetReceipt(opened.owner, game.id))))


def _step(made: Decision, bet: int, money: Money) -> str:
    if made.grade is None:
        price = _("not graded yet")
    elif made.grade.loss:
        better, amount = move_name(made.grade.best), money(made.grade.cost(bet))
        price = _("{move} was worth {amount} more", move=better, amount=amount)
    else:
        price = _("best move")
    held = f"{cards(made.spot.hand)} ({total(made.spot.hand)})"
    spot = _("{hand} against {up}", hand=held, up=face(made.spot.up))
    by = f" ({_(_MADE_BY[made.by])})" if made.by in _MADE_BY else ""
    return f"{spot}: **{move_name(made.move)}**{by}, {price}"
