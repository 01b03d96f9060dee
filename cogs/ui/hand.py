"""The screens of a solo game."""

from contextlib import suppress

from discord import ButtonStyle, Embed

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.lab.coach import SolvedOdds
from blackjack.money import DOLLAR, MAX_TEXT, without_server_emojis
from casino.refusals import Refusal
from casino.scenes import Farewell, Game, Lobby, Player
from cogs.dispatch import actions
from cogs.ui import coach, commands, round, typed
from cogs.ui.cards import Faces
from cogs.ui.language import _, ngettext, pgettext
from cogs.ui.screen import LOSS, QUIET, Button, Form, Row, Screen, embed, signed_by
from cogs.ui.text import Money, bold, dotted, labelled, lines, spaced, when
from db.casinos import Settings

_ROUND_AMOUNTS = sorted({n * DOLLAR * 10**power for n in (1, 5, 25) for power in range(10)})


def lobby(scene: Lobby) -> Screen:
    player, money = scene.player, Money(scene.settings.currency)
    rows: list[Row]
    if player.run and (why := _run_is_over(player)):
        shown, rows = embed(_("Tournament"), why, QUIET), [(_way_out(player),)]
    elif player.is_out:
        shown = embed(_("Game over"), _out_of_money(player, scene.settings), LOSS)
        rows = [(_restart(player), _way_out(player))]
    else:
        least, most = money(player.bets.smallest), money(player.bets.most)
        invite = _("Want to play a hand? Bet from {least} to {most}.", least=least, most=most)
        shown = embed(_("Tournament") if player.run else _("Blackjack"), invite)
        quick = (
            Button(money(bet), _deal(player, scene.ticket, bet)) for bet in _quick_bets(player.bets)
        )
        rows = [(_bet(player, scene.ticket, ButtonStyle.primary), *quick, _way_out(player))]
    shown.description = lines(shown.description, _wallet(player))
    return Screen(signed_by(shown, player.name, player.avatar), tuple(rows))


def _wallet(player: Player) -> str:
    amount = Money(player.bets.symbol)(player.balance)
    if player.run is None:
        return labelled(_("Bankroll"), amount)
    left = ngettext("{n} hand left", "{n} hands left", player.run.hands_left)
    return labelled(_("Chips"), dotted(amount, left))


def _run_is_over(player: Player) -> str | None:
    if not player.run:
        return None
    if not player.run.is_open:
        return _("The tournament is over.")
    if not player.run.hands_left:
        return _("You have played all your hands.")
    return _("You are out of chips.") if player.is_out else None


def play_button() -> Button:
    """Returns a button that gives whoever presses it a game of their own, in a new message."""
    return Button(_("Play"), actions.SitDown(), ButtonStyle.success)


def bet_form(submit: actions.Action) -> Form:
    return Form(_("Place your bet"), submit, _("Bet"), _(commands.BET), MAX_TEXT)


def suggested_bets(bets: BetRange, start: str) -> dict[str, str]:
    """What the typed text would bet, then common bets that start with it, each with its name."""
    start, found = start.strip().lower(), {}
    for text in (start, "10", "25", "100", typed.word_for("half"), typed.word_for("max")):
        if text.lower().startswith(start):
            with suppress(AmountError, Refusal):
                amount = without_server_emojis(
                    Money(bets.symbol)(bets.read(typed.own_amount(text, bets.symbol)))
                )
                is_a_share = not any(map(str.isdigit, text)) or "%" in text
                found[text] = f"{amount} ({text})" if is_a_share else amount
    return found


def farewell(scene: Farewell) -> Screen:
    amount = Money(scene.settings.currency)(scene.balance)
    text = _("You leave with **{amount}**. It is kept for next time.", amount=amount)
    return Screen(signed_by(embed(_("Thanks for playing"), text, QUIET), scene.name, scene.avatar))


def solo(game: Game, odds: SolvedOdds | None, faces: Faces) -> Screen:
    player = game.players[0]
    assert player, "a solo round is erased with its player"
    shown = _embed(game, player, odds, round.hand_lines(game, 0, faces))
    peeked = [_("The dealer peeked, and has no natural.")] if game.seen.has_peeked else []
    felt = round.felt_for(game, lambda: _embed(game, player, odds, peeked))
    if game.seen.is_over:
        return Screen(shown, _after(game, player), felt=felt)
    return Screen(shown, round.move_rows(game), felt=felt, live_id=game.id)


def _embed(game: Game, player: Player, odds: SolvedOdds | None, cards: list[str]) -> Embed:
    last = None
    if game.seen.is_over:
        shown = round.verdict(game, 0)
        doubt = (
            _("/history can check that these cards were fair.")
            if game.seen.seats[0].net < 0
            else None
        )
        shown.set_footer(text=lines(coach.note(game, 0, odds), doubt) or None)
        if player.run:
            last = _run_is_over(player)
        elif player.is_out:
            last = spaced(bold(_("Game over.")), _out_of_money(player, game.settings))
    elif round.insurance_lapsed(game, 0):
        shown = embed(None, _("Time ran out, so insurance was declined."))
    else:
        shown = embed(None, round.insurance_offer(game))
    join = lines if game.seen.seats[0].insurance else dotted
    stakes = join(bet_line(game, 0), _wallet(player))
    shown.description = lines(shown.description, *cards, stakes, last)
    return signed_by(shown, player.name, player.avatar)


def bet_line(game: Game, place: int) -> str:
    seat = game.seen.seats[place]
    stake, insured = Money(game.settings.currency)(seat.stake), round.insurance(game, seat)
    return labelled(_("Bet"), f"{stake} ({insured})" if insured else stake)


def _after(game: Game, player: Player) -> tuple[Row, ...]:
    if _run_is_over(player):
        return ((_way_out(player),),)
    if player.is_out:
        return ((_restart(player), _way_out(player)),)
    bet, money, bets = game.seen.seats[0].bet, Money(game.settings.currency), player.bets

    def deal(label: str, cents: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        action = _deal(player, game.id, cents)
        too_dear = round.priced(label, action, cents, player.balance, money)
        return too_dear or Button(spaced(label, money(cents)), action, style)

    others = {"½": bet // 2, "2×": bet * 2}
    offered = (deal(*other) for other in others.items() if bets.smallest <= other[1] <= bets.most)
    return (
        (deal(_("Deal again"), bet, ButtonStyle.primary), *offered),
        (_bet(player, game.id, ButtonStyle.secondary), _way_out(player)),
    )


def _out_of_money(player: Player, settings: Settings) -> str:
    money = Money(settings.currency)
    why = _("You cannot cover the smallest bet of {amount}.", amount=money(settings.min_bet))
    if settings.restart_minutes:
        offer = _("You can restart with {amount} {when}.")
    else:
        offer = _("You can restart with {amount}.")
    amount = money(settings.starting_bankroll)
    return f"{why} {offer.format(amount=amount, when=when(player.restart_at))}"


def _quick_bets(bets: BetRange) -> list[int]:
    """Round amounts near 2%, 5% and 20% of the bankroll."""
    nearest = (
        max((amount for amount in _ROUND_AMOUNTS if amount <= bets.bankroll // share), default=0)
        for share in (50, 20, 5)
    )
    return sorted({min(max(amount, bets.smallest), bets.most) for amount in nearest})


def _deal(player: Player, ticket: int, cents: int) -> actions.Action:
    if player.run:
        return actions.DealChips(player.user_id, ticket, player.run.tournament_id, cents)
    return actions.Deal(player.user_id, ticket, cents)


def _bet(player: Player, ticket: int, style: ButtonStyle) -> Button:
    label = pgettext("button", "Bet")
    if player.run:
        return Button(
            label, actions.AskChips(player.user_id, ticket, player.run.tournament_id), style
        )
    return Button(label, actions.AskBet(player.user_id, ticket), style)


def _way_out(player: Player) -> Button:
    if player.run:
        return Button(_("Standings"), actions.ShowStandings(player.run.tournament_id))
    return Button(_("Leave"), actions.Leave(player.user_id))


def _restart(player: Player) -> Button:
    return Button(
        _("Restart"), actions.Restart(player.user_id, player.last_entry), ButtonStyle.primary
    )
