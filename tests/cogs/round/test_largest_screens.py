"""The largest screens there can be, against Discord's limits."""

import io
from dataclasses import replace
from itertools import cycle, pairwise

import pytest
from PIL import Image

from blackjack import Card, Deck, Move, Round, Rules
from blackjack.cards import FULL_DECK
from blackjack.lab.coach import Grade, Spot
from blackjack.money import MAX_BET
from blackjack.view import view
from casino.scenes import Game, Player, Table
from cogs import history, scenes
from cogs.round import picture
from cogs.round.described import describe
from cogs.round.picture import art, canvas, in_columns
from cogs.round.picture.in_columns import CARD_INDEX, Sizes
from cogs.shared.cards import TILES
from cogs.shared.dispatch import delivery
from cogs.shared.text import Money
from cogs.solo import hand
from cogs.table.screens import table
from db.casinos import Settings
from db.decisions import By, Decision
from db.tables import Chair, LeftOut

NAME = "_*" * 16
SETTINGS = Settings(currency=f"<a:{'x' * 32}:{2**62}>", cards="picture")


def longest_game(seats):
    """Everyone insures, splits into four hands and draws the lowest cards that eight decks hold."""
    low = [Card(rank) for rank in ("A", "2", "3", "4", "5", "6", "7") for _ in range(32)]
    deal = [Card("A"), *[Card("2")] * seats, Card("5"), *[Card("2")] * seats]
    state = Round.deal(Rules.preset("casino"), Deck.stacked(deal), [MAX_BET - 1] * seats)
    made, draws = [[] for _ in range(seats)], cycle(low[:32] if seats == 1 else low)
    while state.turn:
        seen, legal = view(state), state.legal_moves
        move = next(move for move in (Move.INSURE, Move.SPLIT, Move.HIT) if move in legal)
        made[state.turn.seat].append(
            Decision(Spot.of(seen, 10**15), move, By.HINT, Grade(Move.SURRENDER, 1.234))
        )
        splitting = move is Move.SPLIT or len(state.seats[state.turn.seat].hands) < 4
        following = [Card("2")] if splitting else [next(draws)]
        state = replace(state, deck=Deck.stacked([*following, *[Card("2")] * 30])).play(move)
    player = Player(2**62, NAME, SETTINGS.bets(10**15), False, True, 2**62, 0)
    return Game(2**62, 999, view(state), (player,) * seats, tuple(map(tuple, made)), SETTINGS)


def assert_fits(screen):
    embed = screen.embed
    assert len(embed) <= 6000
    assert len(embed.description or "") <= 4096
    assert all(len(field.value) <= 1024 for field in embed.fields)
    assert all(len(control.action.id) <= 100 for row in screen.rows for control in row)
    assert all(len(row) <= 5 for row in screen.rows)


def test_four_long_split_hands_fit(solved):
    game = longest_game(1)
    assert [len(held.hand.cards) >= 8 for held in game.seen.seats[0].hands] == [True] * 4
    assert_fits(hand.screen(game, solved[1], TILES))
    assert_fits(history._past_hand(history.OpenHand(2**62, 9999), game, 0, TILES))


def test_seven_seats_of_four_hands_with_the_longest_names_fit(solved):
    game = longest_game(7)
    assert [len(seat.hands) for seat in game.seen.seats] == [4] * 7
    chairs = [
        Chair(1, 1, NAME, 10**14, MAX_BET - 1, why)
        for why in (None, LeftOut.CANNOT_COVER)
        for _ in range(7)
    ]
    assert_fits(table(Table(2**62, SETTINGS, game, 999, tuple(chairs), due=2e9), TILES))
    drawn = picture.draw(game)
    assert (len(drawn.data) < 2**20, len(drawn.alt) <= 1024) == (True, True)


@pytest.mark.parametrize("name", ["", "山田", "🃏", "a\u202eb"])
def test_any_name_can_be_drawn(name):
    game = longest_game(2)
    named = replace(game, players=(game.players[0]._replace(name=name),) * 2)
    assert picture.draw(named).data.startswith(b"\xff\xd8")


async def test_a_picture_that_cannot_be_drawn_falls_back_to_text(errors_logged):
    game, sent = longest_game(1), []
    undrawable = replace(game, seen=replace(game.seen, dealer=None))

    async def send(parts):
        sent.append(parts)

    await delivery.deliver(
        replace(
            screen := hand.screen(game, None, TILES), felt=replace(screen.felt, game=undrawable)
        ),
        send,
    )
    assert [(len(parts["embeds"]), parts["attachments"]) for parts in sent] == [(1, [])]
    assert errors_logged() == ["Could not draw a picture. Sending text."]


def test_seven_seats_are_drawn_no_taller_than_discord_shows_a_picture():
    dealt = Round.deal(Rules.preset("casino"), Deck.shuffled(6, 1), [500] * 7)
    game = replace(longest_game(7), seen=view(dealt))
    assert Image.open(io.BytesIO(picture.draw(game).data)).height <= 300 * canvas.SCALE


@pytest.mark.parametrize("hands", [1, 2, 3])
def test_a_pictures_text_is_legible_and_no_rank_is_covered(hands):
    layout = Sizes.for_hands(hands)
    assert min(layout.text, layout.card * art.RANK_SIZE / 100) >= 10
    for cards in range(2, layout.most_cards + 1):
        edges = layout.fan(cards)
        assert (
            -layout.room / 2 - 1e-9 <= edges[0] < edges[-1] + layout.card <= layout.room / 2 + 1e-9
        )
        assert all(right - left >= layout.card * CARD_INDEX for left, right in pairwise(edges))


@pytest.mark.parametrize(("hits", "has_columns"), [(2, True), (3, False)])
def test_a_hand_that_is_too_long_for_its_column_gets_a_row(hits, has_columns):
    dealt = Round.deal(Rules(), Deck.stacked([Card("2")] * 20), [500] * 3).play(*["hit"] * hits)
    game = replace(longest_game(3), seen=view(dealt))
    assert in_columns.fits(describe(game)) == has_columns


def test_a_picture_calls_a_tie_a_tie():
    assert canvas.result(0, Money("$")).text == "tied"


def test_emojis_give_way_to_text_where_they_would_not_fit(solved):
    emojis = dict.fromkeys((*FULL_DECK, None), f"<:bj_10h:{2**62}>")
    settings = replace(SETTINGS, cards="emoji")
    game = replace(longest_game(7), settings=settings)
    screen = scenes.draw(Table(1, settings, game, due=2e9), lambda rules: solved[1], emojis)
    assert_fits(screen)
    assert "<:bj" not in screen.embed.description
