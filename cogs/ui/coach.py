"""Hints, drills, and the note after a mistake."""

from discord import ButtonStyle

from blackjack.cards import ACE
from blackjack.hand import Hand
from blackjack.lab.coach import COSTLY, Grade, Odds, Spot
from blackjack.money import DOLLAR
from blackjack.round import Move
from casino.play.turns import Question
from casino.scenes import Game
from cogs.dispatch import actions
from cogs.ui.language import N_, _
from cogs.ui.screen import FELT, LOSS, WIN, Button, Screen, Visibility, aside, embed, private
from cogs.ui.text import Money, bold, cards, face, hand_line, move_name, spaced
from db.decisions import By

_DRILL_BET = 100 * DOLLAR
_LESSONS = {
    Move.HIT: N_("Hitting {hand} against {up} was worth {amount} more."),
    Move.STAY: N_("Staying on {hand} against {up} was worth {amount} more."),
    Move.DOUBLE: N_("Doubling {hand} against {up} was worth {amount} more."),
    Move.SPLIT: N_("Splitting {hand} against {up} was worth {amount} more."),
    Move.SURRENDER: N_("Surrendering {hand} against {up} was worth {amount} more."),
    Move.INSURE: N_("Taking insurance was worth {amount} more."),
    Move.NO_INSURANCE: N_("Declining insurance was worth {amount} more."),
}


def row_name(row: str) -> str:
    """A chart's row, as a player would call the hand."""
    match row.split():
        case ["soft", total]:
            return _("soft {total}", total=total)
        case ["pair", "A"]:
            return _("aces")
        case ["pair", card]:
            return _("{card}s", card=card)
    return row.removeprefix("hard ")


def up_name(value: int) -> str:
    return _("an ace") if value == ACE else _("an 8") if value == 8 else _("a {card}", card=value)


def _lesson(spot: Spot, grade: Grade, bet: int, money: Money) -> str:
    hand, up = row_name(spot.row), up_name(spot.up.value)
    return _(_LESSONS[grade.best], hand=hand, up=up, amount=money(grade.cost(bet)))


def note(game: Game, place: int, odds: Odds | None) -> str | None:
    """The costliest mistake of a finished hand, if one is worth a mention."""
    player = game.players[place]
    own = [made for made in game.decisions[place] if made.by in (By.PLAYER, By.HINT)]
    if not (odds and own and player and player.coached):
        return None
    graded = ((made.spot, odds.grade(made.spot, made.move)) for made in own)
    spot, grade = max(graded, key=lambda pair: pair[1].loss)
    bet, money = game.seen.seats[place].bet, Money(game.settings.currency)
    return _lesson(spot, grade, bet, money) if grade.loss >= COSTLY else None


def notes_turned(*, on: bool) -> Screen:
    if on:
        return aside(_("Notes on mistakes are on for this bankroll."))
    return aside(_("Notes on mistakes are off for this bankroll."))


def hint(question: Question, odds: Odds) -> Screen:
    spot, money = question.spot, Money(question.settings.currency)
    values = odds.values(spot)
    lines = [_("{hand} against {up}", hand=cards(spot.hand), up=face(spot.up))]
    for move, value in values.items():
        lines.append(f"{move_name(move)}: **{money.signed(round(value * question.bet))}**")
    shown = embed(_("Best move: {move}", move=move_name(next(iter(values)))), "\n".join(lines))
    footer = _("What each move gains or loses on average, on {bet}.", bet=money(question.bet))
    return Screen(shown.set_footer(text=footer), visibility=Visibility.ASIDE)


def drill(user_id: int, spot: Spot, feedback: tuple[Spot, Grade] | None, currency: str) -> Screen:
    text, colour = _("Nothing is at stake."), FELT
    if feedback:
        last, grade = feedback
        if grade.loss:
            why = _lesson(last, grade, _DRILL_BET, Money(currency))
            text, colour = spaced(bold(_("Not quite.")), why), LOSS
        else:
            best = _("{move} is best.", move=move_name(grade.best))
            text, colour = spaced(bold(_("Right!")), best), WIN
    shown = embed(_("Practice"), "\n\n".join([text, _("What is your move here?")]), colour)
    shown.add_field(name=_("Dealer"), value=hand_line(Hand((spot.up,)), hidden=True), inline=False)
    shown.add_field(name=_("Your hand"), value=hand_line(spot.hand), inline=False)
    answers = (actions.AnswerDrill(user_id, str(spot.hand), str(spot.up), m) for m in spot.moves)
    buttons = (Button(move_name(answer.move), answer, ButtonStyle.primary) for answer in answers)
    return private(shown, tuple(buttons))
