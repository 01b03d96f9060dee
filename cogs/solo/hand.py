"""The screen of a solo hand, from the deal to its result."""

from discord import ButtonStyle, Embed

from blackjack.lab.coach import SolvedOdds
from casino.scenes import Game, Player
from cogs.badges import highlight_lines
from cogs.coach.screens import note_on_mistake
from cogs.round import screens as round
from cogs.round.described import RoundShown, describe, has_result
from cogs.round.moves import frame_rows, move_rows, priced
from cogs.shared.buttons import CheckHand
from cogs.shared.cards import Faces
from cogs.shared.language import _
from cogs.shared.screen import Button, Row, Screen, embed, signed_by
from cogs.shared.text import Money, blocks, bold, dotted, lines, spaced
from cogs.solo import lobby
from cogs.solo.actions import bet_button, deal_action, way_out
from cogs.tournament.needs import timeouts_do_not_count

_LONG_LOSING_RUN = 7


def screen(game: Game, odds: SolvedOdds | None, faces: Faces) -> Screen:
    """Draws a hand in play, a frame in which the dealer turns a card, or the result."""
    player, shown = game.players[0], describe(game)
    assert player, "a solo round is erased with its player"

    def embed_with(cards: list[str]) -> Embed:
        drawn = _heading(game, odds)
        played = lines(drawn.description, *cards, _stakes(game, shown, player))
        drawn.description = blocks(played, _afterword(game, player) if has_result(game) else None)
        return signed_by(drawn, player.name, player.avatar)

    if game.seen.turn:
        rows = move_rows(game)
    else:
        rows = _result_rows(game, player) if has_result(game) else frame_rows(game)
    return Screen(
        embed_with(round.own_lines(shown, 0, faces)),
        rows,
        visibility=lobby.visibility_for(player),
        felt=round.felt_for(game, caption=lambda: embed_with(round.peek_lines(shown))),
        live_id=game.id if game.seen.turn else None,
        frames=tuple([screen(frame, None, faces) for frame in round.frames_of(game)]),
    )


def _heading(game: Game, odds: SolvedOdds | None) -> Embed:
    if has_result(game):
        return round.verdict(game, 0).set_footer(text=note_on_mistake(game, 0, odds))
    timed_out = round.played_for_them(game, 0) if game.seen.turn else None
    return embed(None, timed_out or round.insurance_offer(game))


def _stakes(game: Game, shown: RoundShown, player: Player) -> str:
    """While the dealer turns cards, the bankroll is left out: it would give the result away."""
    bankroll = None if game.dealer_cards_up else lobby.bankroll_line(player)
    fits_one_line = not (shown.seats[0].insurance or player.tournament)
    return (dotted if fits_one_line else lines)(round.bet_lines(shown, 0), bankroll)


def _afterword(game: Game, player: Player) -> str:
    """Returns what a result says below the cards, which on an ordinary hand is nothing."""
    noted = highlight_lines(game.highlights[0]) if game.highlights else []
    if not game.step:  # nobody moved, so after Deal again it would look like the last result
        noted.insert(0, "🆕 " + _("This hand ended at the deal."))
    if _is_a_long_losing_run(game):
        noted.append(_("A hard run. You can check that these cards were fair."))
    if player.tournament:
        if player.tournament.terms.must_play_half and _was_left_unfinished(game):
            noted.append(timeouts_do_not_count())
        standing = lines(lobby.tournament_ending(player), lobby.needed_for_a_place(player))
        return blocks(lines(*noted), standing)
    out = player.is_out and lines(
        bold(_("Game over.")), lobby.out_of_money(game.settings, player.restart_at)
    )
    return blocks(lines(*noted), out or None)


def _was_left_unfinished(game: Game) -> bool:
    return any(last.by.is_automatic for last in game.decisions[0][-1:])


def _is_a_long_losing_run(game: Game) -> bool:
    return bool(game.highlights) and -game.highlights[0].streak >= _LONG_LOSING_RUN


def _result_rows(game: Game, player: Player) -> tuple[Row, ...]:
    if lobby.tournament_ending(player):
        return ((way_out(player),),)
    check: Row = ()
    if _is_a_long_losing_run(game):
        check = (Button(_("Check"), CheckHand(player.user_id, game.id)),)
    if player.is_out:
        restart = lobby.restart_button(
            player.user_id, player.last_entry, game.settings, player.restart_at
        )
        meanwhile = lobby.rows_while_waiting(game.settings, player.restart_at)
        return (restart, *check, way_out(player)), *meanwhile
    bet, money, bets = game.seen.seats[0].bet, Money(game.settings.currency), player.bets

    def deal(label: str, cents: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        action = deal_action(player, ticket=game.id, cents=cents)  # one new hand for each result
        too_dear = priced(label, action, cents, player.balance, money)
        return too_dear or Button(spaced(label, money(cents)), action, style)

    others = {"½": bet // 2, "2×": bet * 2}
    offered = (
        deal(label, bets.whole(cents))
        for label, cents in others.items()
        if bets.smallest <= cents <= bets.most
    )
    return (
        (deal(_("Deal again"), bet, ButtonStyle.primary), *offered),
        (bet_button(player, game.id, ButtonStyle.secondary), *check, way_out(player)),
    )
