"""The screens of a solo game."""

from discord import ButtonStyle, Embed

from blackjack.lab.coach import SolvedOdds
from casino import Refusal
from casino.play.solo import (
    AlreadyDealt,
    BetNotPlaced,
    FinishFirst,
    HandElsewhere,
    NotOut,
    RestartWait,
)
from casino.scenes import Farewell, Game, Lobby, Missed, Player
from cogs.badges import announcement, highlight_lines
from cogs.coach.screens import note_on_mistake
from cogs.round import screens as round
from cogs.round.bets import quick_bets
from cogs.round.described import RoundShown, describe, has_result
from cogs.round.moves import frame_rows, move_rows, priced
from cogs.round.screens import bet_lines
from cogs.shared.actions import Action
from cogs.shared.buttons import CheckHand
from cogs.shared.cards import Faces
from cogs.shared.language import _, ngettext, pgettext
from cogs.shared.refusals import explains
from cogs.shared.screen import LOSS, QUIET, Button, Row, Screen, Visibility, embed, signed_by
from cogs.shared.text import Money, blocks, bold, dotted, labelled, lines, link, spaced, when
from cogs.solo import actions
from cogs.tournament.actions import AskChips, DealChips, ShowStandings
from db.casinos import Settings

_LONG_LOSING_RUN = 7


def lobby(scene: Lobby) -> Screen:
    player, money = scene.player, Money(scene.settings.currency)
    entry_id, restart_at = scene.owed_restart or (player.last_entry, player.restart_at)
    rows: list[Row]
    if player.run and (why := _run_is_over(player)):
        shown, rows = embed(_("Tournament"), why, QUIET), [(_way_out(player),)]
    elif player.is_out:
        shown = embed(_("Game over"), _out_of_money(scene.settings, restart_at), LOSS)
        rows = [(restart_button(player.user_id, entry_id), _way_out(player))]
    else:
        least, most = money(player.bets.smallest), money(player.bets.most)
        invite = lines(
            _("Want to play a hand?"), _("Bet from {least} to {most}.", least=least, most=most)
        )
        shown = embed(_("Tournament") if player.run else _("Blackjack"), invite)
        quick = (
            Button(money(bet), _deal(player, scene.ticket, bet)) for bet in quick_bets(player.bets)
        )
        rows = [(_bet(player, scene.ticket, ButtonStyle.primary), *quick, _way_out(player))]
    shown.description = blocks(shown.description, _wallet(player))
    if scene.owed_restart and not player.is_out:
        shown.description = blocks(shown.description, restart_reminder(scene.settings, restart_at))
        rows.append((restart_button(player.user_id, entry_id),))
    signed_by(shown, player.name, player.avatar)
    return Screen(shown, tuple(rows), visibility=_visibility(player))


def _visibility(player: Player) -> Visibility:
    return Visibility.PRIVATE if player.run and player.run.is_sealed else Visibility.PUBLIC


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
    if not player.is_out:
        return None
    return _("Your chips are below the smallest bet, {bet}.", bet=Money("")(player.bets.smallest))


def farewell(scene: Farewell) -> Screen:
    amount = Money(scene.settings.currency)(scene.balance)
    text = _("You leave with **{amount}**. It is kept for next time.", amount=amount)
    return Screen(signed_by(embed(_("Thanks for playing"), text, QUIET), scene.name, scene.avatar))


def missed(result: Missed) -> str:
    amount = Money(result.currency)(abs(result.net))
    if result.net > 0:
        outcome = _("You won **{amount}**.", amount=amount)
    else:
        outcome = _("You lost **{amount}**.", amount=amount) if result.net else _("You broke even.")
    return lines(
        _("Your last hand ended while you were away."),
        outcome,
        _("`/history` shows its cards."),
        *announcement(result.new_badges),
    )


def hand(game: Game, odds: SolvedOdds | None, faces: Faces) -> Screen:
    player, shown = game.players[0], describe(game)
    assert player, "a solo round is erased with its player"

    def with_cards(cards: list[str]) -> Embed:
        drawn = _result(game, odds) if has_result(game) else embed(None, _prompt(game))
        played = lines(drawn.description, *cards, _stakes(game, shown, player))
        drawn.description = blocks(played, _afterword(game, player) if has_result(game) else None)
        return signed_by(drawn, player.name, player.avatar)

    if game.seen.turn:
        rows = move_rows(game)
    else:
        rows = _after(game, player) if has_result(game) else frame_rows(game)
    return Screen(
        with_cards(round.own_lines(shown, 0, faces)),
        rows,
        visibility=_visibility(player),
        felt=round.felt_for(game, lambda: with_cards(round.peek_lines(shown))),
        live_id=game.id if game.seen.turn else None,
        frames=tuple([hand(frame, None, faces) for frame in round.frames_of(game)]),
    )


def _prompt(game: Game) -> str | None:
    if game.seen.turn and round.insurance_lapsed(game, 0):
        return _("Time ran out, so insurance was declined.")
    return round.insurance_offer(game)


def _result(game: Game, odds: SolvedOdds | None) -> Embed:
    return round.verdict(game, 0).set_footer(text=note_on_mistake(game, 0, odds))


def _stakes(game: Game, shown: RoundShown, player: Player) -> str:
    """A frame leaves the bankroll out, since it would give the result away."""
    wallet = None if game.dealer_cards_up else _wallet(player)
    join = lines if shown.seats[0].insurance or player.run else dotted
    return join(bet_lines(shown, 0), wallet)


def _afterword(game: Game, player: Player) -> str:
    """Returns what a result says below the cards, which on an ordinary hand is nothing."""
    noted = highlight_lines(game.highlights[0]) if game.highlights else []
    if _is_a_long_losing_run(game):
        noted.append(_("A hard run. You can check that these cards were fair."))
    if player.run:
        return blocks(lines(*noted), _run_is_over(player))
    out = player.is_out and lines(
        bold(_("Game over.")), _out_of_money(game.settings, player.restart_at)
    )
    return blocks(lines(*noted), out or None)


def _is_a_long_losing_run(game: Game) -> bool:
    return bool(game.highlights) and -game.highlights[0].streak >= _LONG_LOSING_RUN


def _after(game: Game, player: Player) -> tuple[Row, ...]:
    if _run_is_over(player):
        return ((_way_out(player),),)
    check: Row = ()
    if _is_a_long_losing_run(game):
        check = (Button(_("Check"), CheckHand(player.user_id, game.id)),)
    if player.is_out:
        return ((restart_button(player.user_id, player.last_entry), *check, _way_out(player)),)
    bet, money, bets = game.seen.seats[0].bet, Money(game.settings.currency), player.bets

    def deal(label: str, cents: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        action = _deal(player, game.id, cents)
        too_dear = priced(label, action, cents, player.balance, money)
        return too_dear or Button(spaced(label, money(cents)), action, style)

    others = {"½": bet // 2, "2×": bet * 2}
    offered = (deal(*other) for other in others.items() if bets.smallest <= other[1] <= bets.most)
    return (
        (deal(_("Deal again"), bet, ButtonStyle.primary), *offered),
        (_bet(player, game.id, ButtonStyle.secondary), *check, _way_out(player)),
    )


def _out_of_money(settings: Settings, restart_at: float) -> str:
    amount = Money(settings.currency)(settings.min_bet)
    why = _("You cannot cover the smallest bet of {amount}.", amount=amount)
    return lines(why, _restart_offer(settings, restart_at))


def restart_reminder(settings: Settings, restart_at: float) -> str:
    """Tells a player who went out and then took a bonus that the restart is still theirs."""
    return lines(
        _restart_offer(settings, restart_at),
        _("Your bonus comes on top."),
        _("Betting first gives the restart up."),
    )


def _restart_offer(settings: Settings, restart_at: float) -> str:
    amount = Money(settings.currency)(settings.starting_bankroll)
    if settings.restart_minutes:
        return _("You can restart with {amount} {when}.", amount=amount, when=when(restart_at))
    return _("You can restart with {amount}.", amount=amount)


def _deal(player: Player, ticket: int, cents: int) -> Action:
    if player.run:
        return DealChips(player.user_id, ticket, player.run.tournament_id, cents)
    return actions.Deal(player.user_id, ticket, cents)


def _bet(player: Player, ticket: int, style: ButtonStyle) -> Button:
    label = pgettext("button", "Bet")
    if player.run:
        return Button(label, AskChips(player.user_id, ticket, player.run.tournament_id), style)
    return Button(label, actions.AskBet(player.user_id, ticket), style)


def _way_out(player: Player) -> Button:
    if player.run:
        return Button(_("Standings"), ShowStandings(player.run.tournament_id))
    return Button(_("Leave"), actions.Leave(player.user_id))


def restart_button(user_id: int, entry_id: int) -> Button:
    return Button(_("Restart"), actions.Restart(user_id, entry_id), ButtonStyle.primary)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case BetNotPlaced():
            return _("That bet was not placed, because you already have this hand open.")
        case FinishFirst():
            return _("You have this hand open, so finish it first. Nothing was changed.")
        case AlreadyDealt():
            return _("That button had already dealt its hand, so no other was dealt.")
        case NotOut():
            return _("You can cover a bet, so there was no restart.")
        case HandElsewhere(at):
            text = _(
                "Nothing was changed: you have [a hand open]({link}). `/blackjack` also shows it."
            )
            return text.format(link=f"<{link(at)}>")
        case RestartWait(until):
            return _("You can restart {when}.", when=when(until))
    return None
