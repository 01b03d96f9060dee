"""Badges and winning streaks, as lines for other screens."""

from collections.abc import Iterable

from casino.badges import FOR_SKILL, RIGHT_IN_A_ROW, Collection
from cogs.shared.language import N_, _, ngettext, number
from cogs.shared.text import bold
from db.badges import Badge
from db.rounds import Highlights

_NOTED_FROM_WINS = 3
_BADGES = {
    Badge.COOL_HEAD: (N_("Cool head"), N_("Be right to stay on 13 or less")),
    Badge.TEN_RIGHT: (N_("Sharp"), N_("Make 10 right decisions in a row")),
    Badge.NATURAL: (N_("A natural"), N_("Be dealt 21 in two cards")),
    Badge.PERFECT_CHALLENGE: (N_("Full marks"), N_("Get a whole daily challenge right")),
    Badge.SOFT_TOUCH: (N_("Soft touch"), N_("Be right to hit soft 18")),
    Badge.FIFTY_RIGHT: (N_("By the book"), N_("Make 50 right decisions in a row")),
    Badge.SUITED_NATURAL: (N_("Well suited"), N_("Be dealt a natural in one suit")),
    Badge.FIVE_CARD_21: (N_("The long way"), N_("Reach 21 with five cards")),
    Badge.CHAMPION: (N_("Champion"), N_("Win a tournament")),
    Badge.SIX_CARDS: (N_("A handful"), N_("Hold six cards without busting")),
    Badge.THREE_ACES: (N_("Ace collector"), N_("Hold three aces without busting")),
    Badge.THREE_SEVENS: (N_("Lucky sevens"), N_("Reach 21 with three sevens")),
}


def announcement(new: Iterable[Badge]) -> list[str]:
    """Returns two lines for each badge: its name, and what earns it."""
    return [line for badge in new for line in (_heading(badge), f"*{_(_BADGES[badge][1])}*")]


def _heading(badge: Badge) -> str:
    """Some badges are only known later, and must not pass for this result's."""
    if badge in FOR_SKILL:
        text = _("Badge for an earlier hand: {badge}")
    elif badge is Badge.CHAMPION:
        text = _("Badge from a tournament: {badge}")
    else:
        text = _("New badge: {badge}")
    return "🏅 " + text.format(badge=bold(_(_BADGES[badge][0])))


def highlight_lines(highlights: Highlights) -> list[str]:
    """Returns what a result notes: a run of wins, and any new badges."""
    wins, badges = highlights.streak, announcement(highlights.new_badges)
    if wins < _NOTED_FROM_WINS:
        return badges
    if highlights.is_best_streak:
        run = ngettext("{n} win in a row, a new best", "{n} wins in a row, a new best", wins)
    else:
        run = ngettext("{n} win in a row", "{n} wins in a row", wins)
    return [f"🔥 {run}", *badges]


def collection_lines(collection: Collection) -> list[str]:
    """Returns a heading, a line for each badge earned, and then the nearest next one."""
    heading = _("Badges: {earned} of {total}", earned=len(collection.earned), total=len(Badge))
    shown = [bold(heading), *(f"🏅 {_(_BADGES[badge][0])}" for badge in collection.earned)]
    if badge := collection.nearest:
        name, how = _BADGES[badge]
        shown += [_("Next: {badge}", badge=bold(_(name))), f"*{_(how)}*"]
    if badge in RIGHT_IN_A_ROW:
        shown.append(_("In a row so far: {count}", count=number(collection.right_in_a_row)))
    return shown
