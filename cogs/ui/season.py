"""Screens for the end of a season."""

from casino.seasons import Ending
from casino.tournament.standings import MOST_ON_A_PODIUM
from cogs.dispatch import actions
from cogs.ui import confirm
from cogs.ui.hand import play_button
from cogs.ui.language import _
from cogs.ui.leaderboard import more_tied, place_line
from cogs.ui.posts import refused_post
from cogs.ui.screen import Screen, embed
from cogs.ui.text import Money, blocks, date, lines, who
from db.announcements import Obstacle
from db.boards import Standing
from db.casinos import Settings


def ask_to_end(end: actions.EndSeason, ending: Ending) -> Screen:
    settings = ending.casino.settings
    money, tournament = Money(settings.currency), None
    if ending.tournament:
        tournament = _(
            "**The tournament ends too.** It costs {fee} to enter and was to run until {date}. "
            "Its pot is paid first, so nobody carries money into the new season.",
            fee=money(ending.tournament.terms.fee),
            date=date(ending.tournament.ends_at),
        )
    elif ending.later_prize:
        tournament = _(
            "The free tournament goes on, and pays its {prize} into the new season.",
            prize=money(ending.later_prize),
        )
    text = _(
        "Open hands are settled as a Stay, the leaderboard is archived, and everyone restarts "
        "with {amount}. It cannot be undone.",
        amount=money(settings.starting_bankroll),
    )
    title = _("End season {season}?", season=end.season)
    return confirm.ask(title, blocks(text, tournament), end)


def begun(season: int, obstacle: Obstacle | None, *, finished: bool) -> Screen:
    if finished:
        text = _("`/leaderboard season:{season}` shows the last.", season=season - 1)
    else:
        text = _("Bankrolls are still being reset. The casino opens when that is done.")
    text = blocks(text, refused_post(obstacle) if obstacle else None)
    return confirm.done(_("Season {season} has begun", season=season), text)


def podium(season: int, settings: Settings, top: list[Standing]) -> Screen:
    money, named = Money(settings.currency), top[:MOST_ON_A_PODIUM]
    places = (
        place_line(leader.place, who(leader.name, leader.user_id), money.signed(int(leader.score)))
        for leader in named
    )
    afresh = _("Everyone starts again with {amount}.", amount=money(settings.starting_bankroll))
    text = blocks(lines(*places, more_tied(len(top) - len(named))), afresh)
    return Screen(embed(_("Season {season} is over", season=season), text), ((play_button(),),))
