"""No frame of the dealer's reveal says anything that the result takes back."""

import math
import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from blackjack import Deck, Move, Round, Rules
from blackjack.rules import for_seats
from blackjack.view import view
from casino.scenes import Game, Player, Table
from cogs.round.described import describe
from cogs.round.screens import frames_of
from cogs.shared.cards import TILES
from cogs.shared.dispatch.messages import Pace
from cogs.solo import hand
from cogs.table.screens import table
from db.casinos import Settings
from tests.support.any_rules import any_rules
from tests.support.club import buttons, text

SETTINGS = Settings()
VERDICTS = r"(?:won|lost|wins?|loses?|has)\W+\$[\d.]+|tie|breaks? even|bust|natural|surrendered"


def played(rules, seats, start, seed, choices):
    """Plays a round that begins with the cards `start`, and always insures."""
    rules = for_seats(rules, seats)
    cards = [*Deck.stacked(start), *Deck.shuffled(8, seed)]
    state = Round.deal(rules, Deck.stacked(cards), [1000] * seats)
    while legal := state.legal_moves:
        choice = legal[choices[len(state.moves) % len(choices)] % len(legal)]
        state = state.play(Move.INSURE if Move.INSURE in legal else choice)
    player = Player(1, "Ana", SETTINGS.bets(50_000), False, False, 1, 0)
    return Game(1, 1, view(state), (player,) * seats, ((),) * seats, SETTINGS, has_suspense=True)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    any_rules,
    st.integers(1, 3),
    st.lists(st.sampled_from(["A♠", "A♥", "K♠", "10♥", "8♣"]), min_size=1, max_size=5).map(
        " ".join
    ),
    st.integers(0, 999),
    st.lists(st.integers(0, 4), min_size=1, max_size=4),
)
@example(Rules.preset("casino"), 1, "A♠ 8♣ K♠", 0, [0])
def test_the_result_keeps_all_that_a_frame_has_said(rules, seats, start, seed, choices):
    game = played(rules, seats, start, seed, choices)
    result = describe(game)
    for shown in map(describe, frames_of(game)):  # which the picture draws from too
        assert result.dealer.cards[: len(shown.dealer.cards)] == shown.dealer.cards
        for before, after in zip(shown.seats, result.seats, strict=True):
            assert before.net is None
            assert before.hands == tuple(held._replace(net=None) for held in after.hands)
            if before.insurance and before.insurance.net is not None:
                assert before.insurance == after.insurance
    solo = [hand.screen(game, None, TILES)] if seats == 1 else []
    for screen in (table(Table(1, SETTINGS, game, 1, due=2e9), TILES), *solo):
        assert screen.frames
        for frame in screen.frames:
            said = re.findall(VERDICTS, f"{frame.embed.title} {frame.embed.description}")
            assert set(said) <= set(re.findall(VERDICTS, screen.embed.description))


async def test_insurance_that_wins_is_never_shown_as_lost(open_club):
    club = await open_club(parts={"pace": Pace(math.inf)})
    await club.casino("rules", preset="casino")
    game = await club.play("A 10 10 6", "Insure", bet="300")
    assert "Skip" in buttons(game) and "lost" not in text(game)
    await club.wait(1)
    assert "won $300" in text(game)
