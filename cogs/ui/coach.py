"""Hints and drills."""

from discord import ButtonStyle

from blackjack.hand import Hand
from blackjack.lab.coach import Grade, Spot, in_words, lesson
from blackjack.money import DOLLAR
from blackjack.round import Move
from casino.play.turns import Question
from cogs.ui.screen import FELT, LOSS, WIN, Button, Place, Screen, action, card
from cogs.ui.text import cards, face, hand_line

_DRILL_BET = 100 * DOLLAR


def hint(question: Question, values: dict[Move, float]) -> Screen:
    spot, settings = question.spot, question.settings
    lines = [
        f"{move.label}: **{settings.signed(round(value * question.bet))}**"
        for move, value in values.items()
    ]
    text = "\n".join([f"{cards(spot.hand)} against {face(spot.up)}", *lines])
    embed = card(f"Best move: {next(iter(values)).label}", text)
    embed.set_footer(
        text=f"What each move gains or loses on average, on {settings.money(question.bet)}."
    )
    return Screen(embed, place=Place.ASIDE)


def drill(user_id: int, spot: Spot, feedback: tuple[Spot, Grade] | None, symbol: str) -> Screen:
    text, colour = "Nothing is at stake.", FELT
    if feedback:
        last, grade = feedback
        if grade.loss:
            why = lesson(last, grade, _DRILL_BET, symbol).removesuffix(".")
            text, colour = f"**Not quite.** {why} on a bet of {symbol}100.", LOSS
        else:
            text, colour = (
                f"**Right!** {in_words(grade.best, last.row, last.up.value)} is best.",
                WIN,
            )
    embed = card("Practice", f"{text}\n\nWhat is your move here?", colour)
    embed.add_field(name="Dealer", value=hand_line(Hand((spot.up,)), hidden=True), inline=False)
    embed.add_field(name="Your hand", value=hand_line(spot.hand), inline=False)
    buttons = tuple(
        Button(move.label, action("drill", user_id, spot.hand, spot.up, move), ButtonStyle.primary)
        for move in spot.moves
    )
    return Screen(embed, (buttons,), place=Place.PRIVATE)
