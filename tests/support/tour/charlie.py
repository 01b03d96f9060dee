"""Five-card Charlie, from turning it on to winning by it."""

from blackjack import Move


def has_four_cards_on_13(dealt):
    """Says whether two hits make a hard 13 against a low card, which a third does not bust."""
    hands = []
    while Move.HIT in dealt.legal_moves:
        dealt = dealt.play(Move.HIT)
        hands.append(dealt.seats[0].hands[0])
    is_charlie = len(hands) == 3 and not hands[2].is_bust
    return is_charlie and hands[1].total == 13 and dealt.up_card.value in (2, 3)


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    asked = await club.casino("rules", preset="classic", charlie="5")
    yield "casino rules: the edge", asked
    yield "casino rules: saved", await press(asked, "save-rules")
    yield "rules: Charlie", await club.slash(me, "rules")
    if guide.pictures:
        yield "strategy: Charlie", await club.slash(me, "strategy")
    game = await club.deal(has_four_cards_on_13, "10", who=me)
    for _ in range(3):
        game = await press(game, "hit")
    yield "Charlie", game
