"""`/history`: a player's past hands."""

from functools import partial

from discord import ButtonStyle

from blackjack.hand import Hand, Outcome
from casino import records
from casino.records import PAGE, History
from casino.scenes import Game
from cogs.coach.screens import spot_line
from cogs.round.screens import bet_line, hand_lines, verdict
from cogs.shared.actions import Owned, entered
from cogs.shared.buttons import CheckHand, play_button
from cogs.shared.cards import Faces, with_faces
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_, _
from cogs.shared.request import Request
from cogs.shared.screen import Button, Menu, Row, Screen, embed, pager, private
from cogs.shared.text import Money, blocks, bold, dotted, lines, mark_of, move_name, shortened, when
from db.decisions import By, Decision
from db.rounds import PastHand
from db.tx import label

_MADE_BY = {By.HINT: N_("hinted"), By.TIMEOUT: N_("timed out"), By.HOUSE: N_("by the house")}


class TurnHistory(Owned, name="history"):
    page: int


class OpenHand(Owned, name="past-hand"):
    page: int
    round_id: int = entered(0)


class HistoryCog(CasinoCog):
    @command("history", N_("Look through your past hands"), private=True)
    async def show_history(self, request: Request) -> Screen:
        return await self.turn_history(request, TurnHistory(request.user_id, 0))

    @handles(TurnHistory)
    async def turn_history(self, request: Request, turn: TurnHistory) -> Screen:
        hands = await request.read(records.history, request.caller, turn.page)
        return _page(turn.owner, hands)

    @handles(OpenHand)
    async def open_hand(self, request: Request, chosen: OpenHand) -> Screen:
        game, place = await request.read(records.past_hand, chosen.owner, chosen.round_id)
        return with_faces(
            partial(_past_hand, chosen, game, place), game.settings, self.services.emojis
        )


def _page(user_id: int, history: History) -> Screen:
    entries, options = [], []
    for number, past in enumerate(history.hands, history.page * PAGE + 1):
        net, totals = _net(past, history.settings.currency), _totals(past)
        entries.append(lines(dotted(f"**{number}.** {net}", when(past.at)), totals, _extras(past)))
        options.append((dotted(f"{number}. {net}", totals), str(past.round_id)))
    rows: list[Row] = []
    if options:
        opens = OpenHand(user_id, history.page)
        rows.append((Menu(_("Open a hand, to see or check it"), opens, tuple(options)),))
    elif not history.page:
        rows.append((play_button(),))
    if history.page or history.more:
        rows.append(pager(history.page, history.more, partial(TurnHistory, user_id)))
    text = blocks(*entries) or _("Nothing here yet.")
    return private(embed(_("Your hands"), text), *rows)


def _net(past: PastHand, currency: str) -> str:
    net = past.seen.seats[past.place].net
    return f"{mark_of(net)} {Money('' if past.in_tournament else currency).signed(net)}"


def _totals(past: PastHand) -> str:
    hands = past.seen.seats[past.place].hands
    if hands[0].outcome is Outcome.SURRENDERED:
        return _("You surrendered")
    return _(
        "You: {hands} · Dealer: {dealer}",
        hands=", ".join(_total(held.hand) for held in hands),
        dealer=_total(past.seen.dealer),
    )


def _total(cards: Hand) -> str:
    if cards.is_natural:
        return _("blackjack")
    return _("bust") if cards.is_bust else str(cards.total)


def _extras(past: PastHand) -> str | None:
    seat = past.seen.seats[past.place]
    extras = dotted(
        _("doubled") if any(held.hand.doubled for held in seat.hands) else None,
        _("Charlie") if any(held.outcome is Outcome.CHARLIE for held in seat.hands) else None,
        _("insured") if seat.insurance else None,
        _("tournament") if past.in_tournament else None,
    )
    return extras or None


def _past_hand(opened: OpenHand, game: Game, place: int, faces: Faces) -> Screen:
    shown, money = verdict(game, place), Money(game.settings.currency)
    moves = [
        _move(number, made, game.seen.seats[place].bet, money)
        for number, made in enumerate(game.decisions[place], 1)
    ]
    cards = lines(*hand_lines(game, place, faces), bet_line(game, place))
    shown.description = shortened(blocks(shown.description, cards, *moves), 4000)
    shown.set_footer(text=_("Round {id}", id=label(game.id)))
    back = Button(_("Back"), TurnHistory(opened.owner, opened.page))
    check = Button(_("Check"), CheckHand(opened.owner, game.id), ButtonStyle.primary)
    return private(shown, (back, check))


def _move(number: int, made: Decision, bet: int, money: Money) -> str:
    name = bold(move_name(made.move))
    by = _(_MADE_BY[made.by]) if made.by in _MADE_BY else None
    if made.grade is None:
        played = dotted(name, by, _("not graded yet"))
    elif made.grade.loss:
        better, amount = move_name(made.grade.best), money(made.grade.cost(bet))
        price = _("{move} is worth {amount} more on average", move=better, amount=amount)
        played = lines(dotted(name, by), price)
    else:
        played = dotted(name, by, _("right"))
    return lines(f"**{number}.** {spot_line(made.spot)}", played)
