"""What the coach says about a move."""

from collections.abc import Callable, Mapping

from discord import ButtonStyle

from blackjack.cards import ACE
from blackjack.hand import Hand
from blackjack.lab.coach import COSTLY, Grade, SolvedOdds, Spot
from blackjack.money import DOLLAR
from blackjack.round import Move
from casino import Refusal
from casino.play.moves import HintRequest, HintsOff
from casino.scenes import Game
from cogs.shared.actions import Action
from cogs.shared.cards import TILES, Faces, tile
from cogs.shared.language import N_, _
from cogs.shared.refusals import explains
from cogs.shared.screen import Button, Screen, Visibility, aside, embed
from cogs.shared.text import Money, labelled, lines, move_name
from db.decisions import By

_DRILL_BET = 100 * DOLLAR
_LESSONS = {
    Move.HIT: N_("Hitting {hand} against {up} is worth {amount} more on average."),
    Move.STAY: N_("Staying on {hand} against {up} is worth {amount} more on average."),
    Move.DOUBLE: N_("Doubling {hand} against {up} is worth {amount} more on average."),
    Move.SPLIT: N_("Splitting {hand} against {up} is worth {amount} more on average."),
    Move.SURRENDER: N_("Surrendering {hand} against {up} is worth {amount} more on average."),
    Move.INSURE: N_("Taking insurance is worth {amount} more on average."),
    Move.NO_INSURANCE: N_("Declining insurance is worth {amount} more on average."),
}


def row_name(row: str) -> str:
    """Names a chart's row as a player would name the hand."""
    match row.split():
        case ["soft", total]:
            return _("soft {total}", total=total)
        case ["pair", "A"]:
            return _("aces")
        case ["pair", card]:
            return _("{card}s", card=card)
        case [cards, kind, total]:
            hand = row_name(f"{kind} {total}")
            return _("{hand} with {cards} cards", hand=hand, cards=cards.removesuffix("-card"))
    return row.removeprefix("hard ")


def up_name(value: int) -> str:
    return _("an ace") if value == ACE else _("an 8") if value == 8 else _("a {card}", card=value)


def _lesson(spot: Spot, row: str, grade: Grade, bet: int, money: Money) -> str:
    hand, up = row_name(row), up_name(spot.up.value)
    return _(_LESSONS[grade.best], hand=hand, up=up, amount=money(grade.cost(bet)))


def note_on_mistake(game: Game, place: int, odds: SolvedOdds | None) -> str | None:
    """Describes the costliest mistake of a finished hand, if one is worth a mention."""
    player = game.players[place]
    own = [made for made in game.decisions[place] if made.by in (By.PLAYER, By.HINT)]
    if not (odds and own and player and player.coached):
        return None
    graded = ((made.spot, odds.grade(made.spot, made.move)) for made in own)
    spot, grade = max(graded, key=lambda pair: pair[1].loss)
    bet, money = game.seen.seats[place].bet, Money(game.settings.currency)
    return _lesson(spot, odds.row(spot), grade, bet, money) if grade.loss >= COSTLY else None


def notes_turned(*, on: bool) -> Screen:
    if on:
        return aside(_("Notes on mistakes are on for this bankroll."))
    return aside(_("Notes on mistakes are off for this bankroll."))


def spot_line(spot: Spot) -> str:
    return _("{hand} against {up}", hand=TILES.cards(spot.hand), up=tile(spot.up))


def exception_to_the_chart(spot: Spot, odds: SolvedOdds) -> str | None:
    if not (best := odds.exception(spot)):
        return None
    return _(
        "With exactly {cards}, {best} is an exception to the chart, which says {move} on {hand}. "
        "Neither counts as a mistake.",
        cards=TILES.cards(spot.hand),
        best=move_name(best),
        move=move_name(odds.by_the_chart(spot)),
        hand=row_name(odds.row(spot)),
    )


def hint(question: HintRequest, odds: SolvedOdds) -> Screen:
    spot, money = question.spot, Money(question.settings.currency)
    values = odds.values(spot)
    worths = (
        f"{move_name(move)}: **{money.signed(round(value * question.bet))}**"
        for move, value in values.items()
    )
    title = _("Best move: {move}", move=move_name(next(iter(values))))
    shown = embed(title, lines(spot_line(spot), *worths, exception_to_the_chart(spot, odds)))
    footer = _("What each move gains or loses on average, on {bet}.", bet=money(question.bet))
    return Screen(shown.set_footer(text=footer), visibility=Visibility.ASIDE)


def marked_answer(
    spot: Spot, move: Move, right: Move, costs: Mapping[Move, float], money: Money
) -> str:
    """Names the right move first, and then what each of the others in `costs` gives up."""

    def cost_line(other: Move) -> str:
        text = (
            _("Your {move} would cost {amount}.")
            if other is move
            else _("{move} would cost {amount}.")
        )
        return text.format(move=move_name(other), amount=money(round(costs[other] * _DRILL_BET)))

    if move is right:
        heading = _("**Right!** The move was **{move}**.", move=move_name(right))
    else:
        heading = _("**Not quite.** The right move was **{move}**.", move=move_name(right))
    others = sorted(costs.keys() - {right}, key=lambda other: (other is not move, costs[other]))
    return lines(heading, spot_line(spot), *map(cost_line, others))


def costs_explained(money: Money) -> str:
    return _("Costs are averages on a bet of {bet}.", bet=money(_DRILL_BET))


def spot_lines(spot: Spot, faces: Faces) -> str:
    return lines(
        labelled(_("Dealer"), faces.hand(Hand((spot.up,)))),
        labelled(_("Your hand"), faces.hand(spot.hand)),
    )


def move_buttons(spot: Spot, answer_with: Callable[[Move], Action]) -> list[tuple[Button, ...]]:
    """Returns rows of up to three buttons, which is what fits on a phone."""
    buttons = tuple(
        Button(move_name(move), answer_with(move), ButtonStyle.primary) for move in spot.moves
    )
    return [row for row in (buttons[:3], buttons[3:]) if row]


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case HintsOff():
            return _("Hints are turned off for this hand.")
    return None
