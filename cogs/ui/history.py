"""A player's past hands."""

from discord import ButtonStyle

from blackjack.hand import Hand, Outcome
from casino.players.records import PAGE, History
from casino.scenes import Game
from cogs.dispatch import actions
from cogs.ui import coach, hand, round
from cogs.ui.cards import Faces
from cogs.ui.language import N_, _
from cogs.ui.screen import Button, Menu, Row, Screen, embed, pager, private
from cogs.ui.text import Money, dotted, lines, mark_of, move_name, shortened, when
from db.decisions import By, Decision
from db.rounds import PastHand
from db.tx import label

_MADE_BY = {By.HINT: N_("hinted"), By.TIMEOUT: N_("timed out"), By.HOUSE: N_("by the house")}


def page(user_id: int, found: History) -> Screen:
    money = Money(found.settings.currency)
    summaries = [(past, _summary(past, money)) for past in found.hands]
    text = lines(*(dotted(summary, when(past.at)) for past, summary in summaries))
    options = tuple(
        (f"{number}. {summary}", str(past.round_id))
        for number, (past, summary) in enumerate(summaries, found.page * PAGE + 1)
    )
    rows: list[Row] = []
    if options:
        rows.append(
            (
                Menu(
                    _("Open a hand, to see or check it"),
                    actions.OpenHand(user_id, found.page),
                    options,
                ),
            )
        )
    if found.page or found.more:
        rows.append(pager(found.page, found.more, lambda to: actions.TurnHistory(user_id, to)))
    return private(
        embed(_("Your hands"), text or _("Nothing here yet. `/blackjack` deals a hand.")), *rows
    )


def _summary(past: PastHand, money: Money) -> str:
    seat, money = past.seen.seats[past.place], Money("") if past.in_tournament else money
    if seat.hands[0].outcome is Outcome.SURRENDERED:
        how = _("surrendered")
    else:
        totals = "/".join(_total(held.hand) for held in seat.hands)
        how = _("{hand} vs {dealer}", hand=totals, dealer=_total(past.seen.dealer))
    doubled = _("doubled") if any(held.hand.doubled for held in seat.hands) else None
    insured = _("insured") if seat.insurance else None
    return dotted(
        f"{mark_of(seat.net)} {money.signed(seat.net)}",
        how,
        doubled,
        insured,
        _("tournament") if past.in_tournament else None,
    )


def _total(held: Hand) -> str:
    return _("blackjack") if held.is_natural else _("bust") if held.is_bust else str(held.total)


def past_hand(opened: actions.OpenHand, game: Game, place: int, faces: Faces) -> Screen:
    shown, money = round.verdict(game, place), Money(game.settings.currency)
    cards = lines(
        shown.description, *round.hand_lines(game, place, faces), hand.bet_line(game, place)
    )
    steps = (
        f"{number}. {_step(made, game.seen.seats[place].bet, money)}"
        for number, made in enumerate(game.decisions[place], 1)
    )
    shown.description = shortened(lines(cards, *steps), 4000)
    shown.set_footer(text=_("Round {id}", id=label(game.id)))
    back = Button(_("Back"), actions.TurnHistory(opened.owner, opened.page))
    check = Button(_("Check"), actions.CheckHand(opened.owner, game.id), ButtonStyle.primary)
    return private(
        shown, (back, check, Button(_("Receipt"), actions.GetReceipt(opened.owner, game.id)))
    )


def _step(made: Decision, bet: int, money: Money) -> str:
    if made.grade is None:
        price = _("not graded yet")
    elif made.grade.loss:
        better, amount = move_name(made.grade.best), money(made.grade.cost(bet))
        price = _("{move} is worth {amount} more on average", move=better, amount=amount)
    else:
        price = _("right")
    by = _(_MADE_BY[made.by]) if made.by in _MADE_BY else None
    return dotted(f"{coach.spot_line(made.spot)}: **{move_name(made.move)}**", by, price)
