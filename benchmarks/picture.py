"""CPU time to draw a solo hand, beside only encoding a picture of that size as PNG."""

import io
from statistics import quantiles
from time import process_time

from PIL import Image

from blackjack import Deck, Round, Rules
from blackjack.view import view
from casino.scenes import Game
from cogs.round import picture
from db.casinos import Settings


def milliseconds(work, *arguments):
    start = process_time()
    work(*arguments)
    return 1000 * (process_time() - start)


if __name__ == "__main__":
    rounds = (Round.deal(Rules(), Deck.shuffled(1, n.to_bytes(32)), 100) for n in range(300))
    games = [Game(1, 0, view(state), (None,), ((),), Settings()) for state in rounds]
    first, *rest = (milliseconds(picture.draw, game) for game in games)
    image = Image.open(io.BytesIO(picture.draw(games[0]).data)).copy()
    baseline, cuts = milliseconds(image.save, io.BytesIO(), "PNG"), quantiles(rest, n=100)
    print(f"first {first:.1f} ms, then p50 {cuts[49]:.1f} ms and p99 {cuts[98]:.1f} ms")
    print(f"p50 is {cuts[49] / baseline:.2f}x the baseline of {baseline:.1f} ms")
