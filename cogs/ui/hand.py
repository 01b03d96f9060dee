"""The screens of a solo game."""

from contextlib import suppress
from dataclasses import replace

from discord import ButtonStyle, Embed

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.lab.coach import SolvedOdds
from blackjack.money import DOLLAR, MAX_TEXT, without_server_emojis
from casino.refusals import Refusal
from casino.scenes import Farewell, Game, Lobby, Missed, Player
from cogs.dispatch import actions
from cogs.ui import coach, commands, round, typed
from cogs.ui.badges import announcement, highlight_lines
from cogs.ui.cards import Faces
from cogs.ui.described import RoundShown, describe, has_result
from cogs.ui.language import _, ngettext, pgettext
from cogs.ui.screen import LOSS, QUIET, Button, Form, Row, Screen, Visibility, embed, signed_by
from cogs.ui.text import Money, blocks, bold, dotted, labelled, lines, spaced, when
from db.casinos import Settings

_LONG_LOSING_RUN = 7
_ROUND_AMOUNTS = sorted({n * DOLLAR * 10**power for n in (1, 5, 25) for power in range(10)})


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


def play_button() -> Button:
    """Returns a button that gives whoever presses it a game of their own, in a new message."""
    return Button(_("Play"), actions.SitDown(), ButtonStyle.success)


def bet_form(submit: actions.Action) -> Form:
    return Form(_("Place your bet"), submit, _("Bet"), _(commands.BET), MAX_TEXT)


def suggested_bets(bets: BetRange, start: str) -> dict[str, str]:
    """Returns the typed bet and the common ones that start with it, each with its label."""
    start, labels = start.strip().lower(), {}
    for text in (start, "10", "25", "100", typed.word_for("half"), typed.word_for("max")):
        if text.lower().startswith(start):
            with suppress(AmountError, Refusal):
                amount = without_server_emojis(
                    Money(bets.symbol)(bets.read(typed.own_amount(text, bets.symbol)))
                )
                is_a_share = not any(map(str.isdigit, text)) or "%" in text
                labels[text] = f"{amount} ({text})" if is_a_share else amount
    return labels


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


def solo(game: Game, odds: SolvedOdds | None, faces: Faces) -> Screen:
    player, shown = game.players[0], describe(game)
    assert player, "a solo round is erased with its player"

    def with_cards(cards: list[str]) -> Embed:
        drawn = _result(game, odds) if has_result(game) else embed(None, _prompt(game))
        played = lines(drawn.description, *cards, _stakes(game, shown, player))
        drawn.description = blocks(played, _afterword(game, player) if has_result(game) else None)
        return signed_by(drawn, player.name, player.avatar)

    if game.seen.turn:
        rows = round.move_rows(game)
    else:
        rows = _after(game, player) if has_result(game) else round.frame_rows(game)
    return Screen(
        with_cards(round.own_lines(shown, 0, faces)),
        rows,
        visibility=_visibility(player),
        felt=round.felt_for(game, lambda: with_cards(round.peek_lines(shown))),
        live_id=game.id if game.seen.turn else None,
        frames=tuple([solo(frame, None, faces) for frame in round.frames_of(game)]),
    )


def _prompt(game: Game) -> str | None:
    if game.seen.turn and round.insurance_lapsed(game, 0):
        return _("Time ran out, so insurance was declined.")
    return round.insurance_offer(game)


def _result(game: Game, odds: SolvedOdds | None) -> Embed:
    return round.verdict(game, 0).set_footer(text=coach.note(game, 0, odds))


def _stakes(game: Game, shown: RoundShown, player: Player) -> str:
    """A frame leaves the bankroll out, since it would give the result away."""
    wallet = None if game.dealer_cards_up else _wallet(player)
    join = lines if shown.seats[0].insurance or player.run else dotted
    return join(_bet_lines(shown, 0), wallet)


def bet_line(game: Game, place: int) -> str:
    return _bet_lines(describe(game), place)


def _bet_lines(shown: RoundShown, place: int) -> str:
    seat, money = shown.seats[place], shown.money
    bet = labelled(_("Bet"), money(seat.bet))
    if not seat.insurance:
        return bet
    return lines(bet, labelled(_("Insurance"), round.insurance_amounts(seat.insurance, money)))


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


def review(game: Game, place: int, odds: SolvedOdds, faces: Faces) -> Screen:
    """Shows one player their own hand from a table, with the coach's note."""
    player = game.players[place]
    assert player
    # They have asked for the note, so it comes even if they have turned notes off.
    asking = replace(game, players=(player._replace(coached=True),) * len(game.players))
    note = coach.note(asking, place, odds) or _("The coach saw no costly mistake.")
    shown = round.verdict(game, place)
    played = lines(shown.description, *round.hand_lines(game, place, faces), bet_line(game, place))
    shown.description = blocks(played, note)
    check = Button(_("Check"), actions.CheckHand(player.user_id, game.id))
    return Screen(shown, ((check,),), visibility=Visibility.ASIDE)


def _after(game: Game, player: Player) -> tuple[Row, ...]:
    if _run_is_over(player):
        return ((_way_out(player),),)
    check: Row = ()
    if _is_a_long_losing_run(game):
        check = (Button(_("Check"), actions.CheckHand(player.user_id, game.id)),)
    if player.is_out:
        return ((restart_button(player.user_id, player.last_entry), *check, _way_out(player)),)
    bet, money, bets = game.seen.seats[0].bet, Money(game.settings.currency), player.bets

    def deal(label: str, cents: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        action = _deal(player, game.id, cents)
        too_dear = round.priced(label, action, cents, player.balance, money)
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


def quick_bets(bets: BetRange) -> list[int]:
    """Returns round amounts near 2%, 5% and 20% of the bankroll."""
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


def restart_button(user_id: int, entry_id: int) -> Button:
    return Button(_("Restart"), actions.Restart(user_id, entry_id), ButtonStyle.primary)
