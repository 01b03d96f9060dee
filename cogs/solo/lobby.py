"""What a solo player sees between hands: the bet, game over, and the goodbye."""

from discord import ButtonStyle

from casino import Refusal
from casino.play import solo
from casino.scenes import Farewell, Lobby, Missed, Player
from cogs.badges import announcement
from cogs.round.bets import quick_bets
from cogs.shared.buttons import ClaimDaily, StartPractice
from cogs.shared.language import _, ngettext
from cogs.shared.refusals import explains
from cogs.shared.screen import LOSS, QUIET, Button, Row, Screen, Visibility, embed, signed_by
from cogs.shared.text import Money, blocks, dotted, labelled, lines, link, when
from cogs.solo.actions import Restart, bet_button, deal_action, way_out
from cogs.tournament.needs import still_needed
from db.casinos import Settings


def invitation(scene: Lobby) -> Screen:
    player, money = scene.player, Money(scene.settings.currency)
    entry_id, restart_at = scene.owed_restart or (player.last_entry, player.restart_at)
    restart = restart_button(player.user_id, entry_id, scene.settings, restart_at)
    rows: list[Row]
    if player.tournament and (why := tournament_ending(player)):
        shown, rows = embed(_("Tournament"), why, QUIET), [(way_out(player),)]
    elif player.is_out:
        shown = embed(_("Game over"), out_of_money(scene.settings, restart_at), LOSS)
        rows = [(restart, way_out(player)), *rows_while_waiting(scene.settings, restart_at)]
    else:
        least, most = money(player.bets.smallest), money(player.bets.most)
        invite = lines(
            _("Want to play a hand?"), _("Bet from {least} to {most}.", least=least, most=most)
        )
        shown = embed(_("Tournament") if player.tournament else _("Blackjack"), invite)
        quick = (
            Button(money(bet), deal_action(player, scene.ticket, bet))
            for bet in quick_bets(player.bets)
        )
        rows = [(bet_button(player, scene.ticket, ButtonStyle.primary), *quick, way_out(player))]
    shown.description = blocks(shown.description, bankroll_line(player), needed_for_a_place(player))
    if scene.owed_restart and not player.is_out:
        shown.description = blocks(shown.description, restart_reminder(scene.settings, restart_at))
        rows.append((restart,))
    signed_by(shown, player.name, player.avatar)
    return Screen(shown, tuple(rows), visibility=visibility_for(player))


def visibility_for(player: Player) -> Visibility:
    return (
        Visibility.PRIVATE
        if player.tournament and player.tournament.terms.sealed
        else Visibility.PUBLIC
    )


def bankroll_line(player: Player) -> str:
    amount = Money(player.bets.symbol)(player.balance)
    if player.tournament is None:
        return labelled(_("Bankroll"), amount)
    left = ngettext("{n} hand left", "{n} hands left", player.tournament.hands_left)
    return labelled(_("Chips"), dotted(amount, left))


def tournament_ending(player: Player) -> str | None:
    """Says why a tournament's player can play no more hands, if they cannot."""
    if not player.tournament:
        return None
    if not player.tournament.is_open:
        return _("The tournament is over.")
    if not player.tournament.hands_left:
        return _("You have played all your hands.")
    if not player.is_out:
        return None
    return _("Your chips are below the smallest bet, {bet}.", bet=Money("")(player.bets.smallest))


def needed_for_a_place(player: Player) -> str | None:
    """Says what a tournament's player still has to do to be ranked."""
    run = player.tournament
    return still_needed(run.needs) if run and run.needs and run.is_open else None


def out_of_money(settings: Settings, restart_at: float) -> str:
    amount = Money(settings.currency)(settings.min_bet)
    why = _("You cannot cover the smallest bet of {amount}.", amount=amount)
    return lines(why, _restart_offer(settings, restart_at))


def _must_wait(settings: Settings, restart_at: float) -> bool:
    return bool(settings.restart_seconds and restart_at)


def restart_button(user_id: int, entry_id: int, settings: Settings, restart_at: float) -> Button:
    """It stands out only when it works, and is never disabled, as the message outlasts the wait."""
    style = ButtonStyle.secondary if _must_wait(settings, restart_at) else ButtonStyle.primary
    return Button(_("Restart"), Restart(user_id, entry_id), style)


def rows_while_waiting(settings: Settings, restart_at: float) -> tuple[Row, ...]:
    """Returns what a player can do while they wait to restart."""
    if not _must_wait(settings, restart_at):
        return ()
    bonus = (Button(_("Daily bonus"), ClaimDaily()),) if settings.daily_bonus else ()
    return ((*bonus, Button(_("Practice"), StartPractice())),)


def restart_reminder(settings: Settings, restart_at: float) -> str:
    """Tells a player who went out, and has had a bonus or a gift, that the restart is theirs."""
    return lines(
        _restart_offer(settings, restart_at),
        _("What you have now comes on top."),
        _("Betting first gives the restart up."),
    )


def _restart_offer(settings: Settings, restart_at: float) -> str:
    amount = Money(settings.currency)(settings.starting_bankroll)
    if _must_wait(settings, restart_at):
        return _("You can restart with {amount} {when}.", amount=amount, when=when(restart_at))
    return _("You can restart with {amount}.", amount=amount)


def farewell(scene: Farewell) -> Screen:
    amount = Money(scene.settings.currency)(scene.balance)
    text = _("You leave with **{amount}**. It is kept for next time.", amount=amount)
    return Screen(signed_by(embed(_("Thanks for playing"), text, QUIET), scene.name, scene.avatar))


def missed(result: Missed) -> str:
    """Tells of a hand whose result the player has not seen."""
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


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case solo.BetNotPlaced():
            return _("That bet was not placed, because you already have this hand open.")
        case solo.FinishFirst():
            return _("You have this hand open, so finish it first. Nothing was changed.")
        case solo.AlreadyDealt():
            return _("That button had already dealt its hand, so no other was dealt.")
        case solo.NotOut():
            return _("You can cover a bet, so there was no restart.")
        case solo.HandElsewhere(at):
            text = _(
                "Nothing was changed: you have [a hand open]({link}). `/blackjack` also shows it."
            )
            return text.format(link=f"<{link(at)}>")
        case solo.RestartWait(until):
            return _("You can restart {when}.", when=when(until))
    return None
