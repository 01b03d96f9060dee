"""A tournament's standings and podium, and what its admins see."""

from collections.abc import Iterator

from discord import ButtonStyle

from casino.events.hosting import SHARES, Started
from casino.events.standings import Standings
from cogs.dispatch import actions
from cogs.ui import confirm, shop
from cogs.ui.language import _, ngettext, number, percent
from cogs.ui.leaderboard import place_line
from cogs.ui.rules import title_of
from cogs.ui.screen import FELT, QUIET, TIE, Attachment, Button, Row, Screen, aside, embed, private
from cogs.ui.text import Money, date, dotted, labelled, lines, role, when, who
from db.entrants import Placing
from db.tournaments import Tournament, TournamentState

_CHIPS = Money("")


def standings(found: Standings) -> Screen:
    one, is_open = found.tournament, found.tournament.state is TournamentState.OPEN
    leaders = [_line(found, placing) for placing in found.leaders]
    if one.cancelled:
        return podium(found)
    own = None
    if found.own:
        own = labelled(_("Your place"), dotted(number(found.own[0]), _CHIPS(found.own[1])))
    text = lines(_timing(one), *_terms(found), "", *leaders, own).strip()
    shown = embed(_("Tournament"), text, FELT if is_open else QUIET)
    rule = _(
        "The most chips win. With three players or more, the top three share the pot {shares}. "
        "Standings already take off {least} in chips for each hand not yet played.",
        shares=" / ".join(percent(share / 100) for share in SHARES),
        least=_CHIPS(one.min_bet),
    )
    return Screen(shown.set_footer(text=rule), (_buttons(found),) if is_open else ())


def _timing(one: Tournament) -> str:
    if one.cancelled:
        return _("It was cancelled, and the fees were given back.")
    if one.state is TournamentState.WAITING:
        return _(
            "The next one starts {when}, on {date}.",
            when=when(one.starts_at),
            date=date(one.starts_at),
        )
    if one.state is TournamentState.OPEN:
        return _("It ends {when}, on {date}.", when=when(one.ends_at), date=date(one.ends_at))
    return _("It ended on {date}.", date=date(one.ends_at))


def _terms(found: Standings) -> Iterator[str]:
    terms, money = found.tournament.terms, Money(found.settings.currency)
    hands = ngettext("{n} hand", "{n} hands", terms.hands)
    yield dotted(labelled(_("Chips"), _CHIPS(terms.chips)), hands, title_of(found.tournament.rules))
    yield dotted(
        labelled(_("Pot"), money(found.pot)),
        _("{fee} to enter", fee=money(terms.fee)) if terms.fee else _("free to enter"),
        ngettext("{n} player", "{n} players", found.entrants),
    )
    if terms.weekly:
        yield _("It comes back every week.")
    if terms.role_id:
        yield _("The winner gets {role}.", role=role(terms.role_id))


def _line(found: Standings, one: Placing) -> str:
    name = who(one.name, one.user_id) if one.user_id else _("A former player")
    if found.tournament.has_results:
        prize = Money(found.settings.currency).signed(one.payout) if one.payout else None
        return place_line(one.place, name, _CHIPS(one.score), prize and f"**{prize}**")
    played = f"{number(one.played)}/{number(found.tournament.terms.hands)}"
    return place_line(one.place, name, _CHIPS(one.score), _("{played} played", played=played))


def _buttons(found: Standings) -> Row:
    one = found.tournament
    fee = Money(found.settings.currency)(one.terms.fee) if one.terms.fee else None
    enter = Button(dotted(_("Enter"), fee), actions.EnterTournament(one.id), ButtonStyle.success)
    play = Button(_("Play"), actions.PlayTournament(one.id), ButtonStyle.primary)
    return {None: (enter, play), False: (enter,), True: (play,)}[found.has_entered]


def podium(found: Standings) -> Screen:
    if found.tournament.cancelled:
        return Screen(embed(_("Tournament"), _timing(found.tournament), QUIET))
    top = [_line(found, one) for one in found.leaders if one.place <= len(SHARES)]
    role_id = found.tournament.terms.role_id
    won = _("The winner gets {role}.", role=role(role_id)) if role_id and top else None
    return Screen(
        embed(_("The tournament is over"), lines(*top, won) or _("Nobody took part."), TIE)
    )


def started(done: Started, wait: actions.SetRestartWait, *, may_post: bool) -> Screen:
    if may_post:
        where = _("Its standings are posted in this channel, and `/tournament` shows them too.")
    else:
        where = _(
            "The bot may not post in this channel, so only `/tournament` shows the standings."
        )
    shown = embed(_("The tournament has begun"), lines(_timing(done.tournament), where))
    return shop.warning_of_restarts(private(shown), wait if done.warn_of_restarts else None)


def ask_to_stop(stop: actions.EndTournament) -> Screen:
    if isinstance(stop, actions.CancelTournament):
        text = _("Every fee is given back, nobody wins, and a weekly series stops.")
        return confirm.ask(_("Cancel the tournament?"), text, stop)
    text = _(
        "Open hands are played as Stay, unplayed hands are charged, and the pot is paid. "
        "A weekly series goes on."
    )
    return confirm.ask(_("End the tournament now?"), text, stop)


def stopped(*, cancelled: bool) -> Screen:
    if cancelled:
        return confirm.done(_("The tournament is cancelled"), _("Any fees are being given back."))
    text = _("The podium follows in its channel. `/casino tournament results` has every place.")
    return confirm.done(_("The tournament is over"), text)


def results(one: Tournament, file: Attachment) -> Screen:
    return aside(_timing(one), file)
