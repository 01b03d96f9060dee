"""The compiled simulator. It draws cards, follows the `StateTables`, and plays splits.

It has two entry points: `play_fresh` gives each round a fresh shoe, and `play_lasting` deals shoes
to their cut and keeps the count. Each deals to several *lanes* in turn. A lane is one game with its
own shoe, and the processor works on one lane while it waits for another's table look-up.

All that is compiled is in this file, since numba's cache notices changes to no other.
The generator is xoshiro256++ (Blackman and Vigna, 2021). The draw is Lemire's unbiased
multiply-and-reject (2019), four cards to a word (Brackett-Rozinsky and Lemire, 2024).
Indices are unsigned, which spares numba its check for negative ones.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

RESULTS = 256
"""A state below this is a round's result: its net on a bet of 10, plus `EVEN`."""
EVEN = 128
WAITS = 128
"""This many states follow the results. Each skips one card, and the last starts a new round."""
SPLITS = 2**30
"""A state from here on is a split: [insured, up, hidden card or `NO_HOLE`, pair card]."""
FORKS = SPLITS + 2**12
"""A state from here on is an index play, which is a row of `StateTables.forks`."""
FINISHED = 64
"""A split hand's state below this is a finished hand, or `RESPLIT`."""
RESPLIT = FINISHED - 1
NO_HOLE = 10
SECOND_CARD, WHOLE_HAND = 1, 2
"""A finished hand's result may need this much of the dealer's hand, or else none of it."""

LANES, SHOES = 4, 32
"""These are the numbers of lanes in `play_fresh` and in `play_lasting`."""
ROW = 448
"""Each lane has room for this many cards, which is more than the largest shoe."""

WORTH_SCALE = 128
"""A state's worth is kept as a whole number, this many times finer than a result."""

i64: Any = np.int64
u64: Any = np.uint64

_BITS = 48
_MASK = 2**_BITS - 1

Array = NDArray[Any]
Generator = tuple[Any, Any, Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])


class StateTables(NamedTuple):
    shoe: Array
    round_after: Array
    """[state, card], flat. A result's row starts the next round."""
    forks: Array
    """Rows of an index, the state at or above it, the state below, and the hidden card."""
    split_start: Array
    """[whether at the limit of hands, up, pair card, second card]: a hand's state."""
    hand_after: Array
    needs: Array
    """[finished hand]: 0, `SECOND_CARD` or `WHOLE_HAND`."""
    dealer_start: Array
    """[up, hidden card]: the dealer's first state."""
    dealer_after: Array
    """[state, card]. States below `net.shape[1]` are endings, and the last is a natural."""
    net: Array
    """[finished hand, ending]: the net result on a bet of 10."""
    premium: int
    max_hands: int
    hole_cards: int


class Deal(NamedTuple):
    """Says where one round's cards come from, and what the count was before it."""

    shoe: Array
    start: Any
    """How many cards earlier rounds took."""
    shuffled: Any
    """How many cards have been shuffled already. Later ones are picked as they are drawn."""
    tags: Array
    """[card], in halves. `NO_HOLE` has the tag 0."""
    divisors: Array
    """[unseen cards]: 52 times the running count is divided by this."""
    running: Any
    """What the count has changed by since the shuffle, in halves."""


class Worths(NamedTuple):
    """Holds what a round is worth after each card, times `WORTH_SCALE`. luck.py builds it."""

    rounds: Array
    """[level of the count, round's state, card]"""
    split_starts: Array
    """[dealer's state, whether at the limit of hands, up, pair card, card]"""
    hands: Array
    """[dealer's state, split hand's state, card]"""
    dealers: Array
    """[finished hand, dealer's state, card]"""


class Replay(NamedTuple):
    """With this, `finish` adds up the luck of the cards. With None, numba compiles that out."""

    worths: Worths
    level: Any
    undealt: Array
    """[card]: how many are left. Their sum comes last."""
    luck: Array
    """Its one number is the round's luck so far."""


class Workspace(NamedTuple):
    """Holds the settings and the working arrays of `play_lasting`, which cannot allocate any."""

    cut: Any
    """A shoe is shuffled once this many cards have been dealt."""
    shuffled: Any
    """This equals `cut`, except where a test stacks the shoe. It and the next two go to `Deal`."""
    tags: Array
    divisors: Array
    per_deck: Array
    """[cards dealt]: what `running` is multiplied by to give the count, in 32 binary places."""
    bets: Array
    """[count]: the units bet. Here and in `rounds`, the lowest count comes first."""
    generators: Array
    """[part of the state, word]: each of `words` has its own random generator."""
    words: Array
    """These 64-bit random words are the same memory as `picks`, four to a word."""
    picks: Array
    """[cards dealt, lane]: which of the cards that are left is dealt next."""
    left: Array
    """[word]: how many cards are left for it to pick from."""
    unfair: Array
    """[word]: a remainder below this would bias its picks."""
    shoes: Array
    """[lane, place in the shoe]: the card. The next three arrays have the same shape."""
    states: Array
    running: Array
    finished_apart: Array
    """Holds the result of a round that `_finish_apart` played, at the place where it started."""
    ends: Array
    """`_tally` lists here the places at which one shoe's rounds ended."""
    stopped: Array
    """This lists the lanes that the last card left at a fork or a split."""
    rounds: Array
    """[count, result], flattened: how many rounds ended that way."""
    sums: Array
    """These are the fields of a `ShoeSums`."""
    left_apart: Array
    """Holds the state in which `_finish_apart` took a round over, at the place where it started."""
    replay: Replay
    levels: Array
    """[count]: its level in the worths. Where this is empty, the luck is left in."""
    order: Array
    """This is a copy of `shoes` as dealt, since a shoe that runs out shuffles its discards."""
    full_shoe: Array
    """`Replay.undealt` counts down from this."""
    luck: Array
    """[count, field of a `Luck`]"""


def _compiled(function: Function, inline: bool = True) -> Function:
    # `_nrt` is private, so pyproject.toml bounds numba and a test checks that it still acts.
    # Without numba's runtime, passing an array costs no reference counting.
    options = {"cache": True, "nogil": True, "_nrt": False, "forceinline": inline}
    return cast(Function, numba.njit(**options, error_model="numpy")(function))


# A hot loop is faster as a function of its own, where all that it needs stays in registers.
_compiled_apart = partial(_compiled, inline=False)


@_compiled
def _random(state: Generator) -> tuple[Any, Generator]:
    a, b, c, d = state
    mixed = a + d
    word = ((mixed << u64(23)) | (mixed >> u64(41))) + a
    c, d = c ^ a, d ^ b
    return word, (a ^ d, b ^ c, c ^ (b << u64(17)), (d << u64(45)) | (d >> u64(19)))


@_compiled
def _fair_word(ways: Any, state: Generator) -> tuple[Any, Generator]:
    """Returns a random word that is unbiased for picks whose bounds multiply to `ways`."""
    while True:
        word, state = _random(state)
        word >>= u64(64 - _BITS)
        low = word * ways & u64(_MASK)
        if low >= ways or low >= u64(2**_BITS) % ways:
            return word, state


@_compiled
def _swap(shoe: Array, place: Any, left: Any, word: Any) -> tuple[Any, Any]:
    """Does one step of Fisher and Yates's shuffle. Returns the card and the rest of the word."""
    word *= left
    other = place + (word >> u64(_BITS))
    card = shoe[other]
    shoe[other] = shoe[place]
    shoe[place] = card
    return u64(card), word & u64(_MASK)


@_compiled
def _draw(deal: Deal, dealt: Any, state: Generator) -> tuple[Any, Any, Generator]:
    size = u64(len(deal.shoe))
    place, end = (dealt, size) if dealt < size else (dealt - size, deal.start)  # the discards
    if dealt >= deal.shuffled:
        word, state = _fair_word(end - place, state)
        _swap(deal.shoe, place, end - place, word)
    return u64(deal.shoe[place]), dealt + u64(1), state


@_compiled_apart
def _past_forks(forks: Array, hole_cards: int, deal: Deal, at: Any, dealt: Any) -> Any:
    """Counts the cards that are face up, and follows the index plays to an ordinary state."""
    size, start, end = len(deal.shoe), i64(deal.start), i64(dealt)
    running, gone = (deal.running, end) if end < size else (0, end - start)
    for place in range(start, end):
        if place != start + 2 or not hole_cards:
            running += deal.tags[deal.shoe[place if place < size else place - size]]
    while at >= u64(FORKS):
        at = _fork(forks, at, running, deal.divisors[size - gone + hole_cards])
    return at


@_compiled
def _fork(forks: Array, at: Any, running: Any, divisor: Any) -> Any:
    row = at - u64(FORKS)
    return u64(forks[row, u64(1) + u64(26 * running < forks[row, 0] * divisor)])


@_compiled
def _add_luck(replay: Replay, worths: Array, card: Any) -> None:
    if replay.undealt[10] > 0:  # or else the shoe has run out, and these are its discards
        in_shoe = 0
        for other in range(10):
            in_shoe += worths[other] * replay.undealt[other]
        replay.luck[0] += (worths[card] - in_shoe / replay.undealt[10]) / WORTH_SCALE


@_compiled
def _take(replay: Replay, card: Any) -> None:
    replay.undealt[card] -= 1
    replay.undealt[10] -= 1


@_compiled
def _play_hand(
    tables: StateTables,
    deal: Deal,
    hand: Any,
    dealer: Any,
    dealt: Any,
    state: Generator,
    replay: Replay | None,
) -> tuple[Any, Any, Generator]:
    while hand >= u64(FINISHED):
        if hand >= u64(FORKS):
            hand = _past_forks(tables.forks, tables.hole_cards, deal, hand, dealt)
        else:
            card, dealt, state = _draw(deal, dealt, state)
            if replay is not None:
                _add_luck(replay, replay.worths.hands[dealer, hand], card)
                _take(replay, card)
            hand = u64(tables.hand_after[hand, card])
    return hand, dealt, state


@_compiled
def _split(
    tables: StateTables, deal: Deal, which: Any, dealt: Any, state: Generator, replay: Replay | None
) -> tuple[Any, Any, Generator]:
    insured, up, hole, pair = which // 1100, which // 110 % 10, which // 10 % 11, which % 10
    hands, played, finals, needs = 2, 0, 0, 0
    dealer, endings = tables.dealer_start[up, hole], tables.net.shape[1]
    while played < hands:
        card, dealt, state = _draw(deal, dealt, state)
        at_limit = u64(hands == tables.max_hands)
        if replay is not None:
            _add_luck(replay, replay.worths.split_starts[dealer, at_limit, up, pair], card)
            _take(replay, card)
        hand = u64(tables.split_start[at_limit, up, pair, card])
        hand, dealt, state = _play_hand(tables, deal, hand, dealer, dealt, state, replay)
        if hand == RESPLIT:
            hands += 1
        else:
            played, finals = played + 1, finals * FINISHED + i64(hand)
            needs |= tables.needs[hand]
    needs_dealer = needs >= WHOLE_HAND
    fears_natural = insured != 0 or (needs == SECOND_CARD and (up == 0 or up == 9))
    draws = needs_dealer or (fears_natural and hole == NO_HOLE)
    while draws and dealer >= endings:
        card, dealt, state = _draw(deal, dealt, state)
        if replay is not None:
            for place in range(hands):
                finished = finals // FINISHED**place % FINISHED
                _add_luck(replay, replay.worths.dealers[finished, dealer], card)
            _take(replay, card)
        dealer, draws = tables.dealer_after[dealer, card], needs_dealer
    net = insured * tables.premium * (2 if dealer == endings - 1 else -1)
    for _ in range(hands):
        net += tables.net[finals % FINISHED, dealer if dealer < endings else 0]
        finals //= FINISHED
    return u64(EVEN + net), dealt, state


@_compiled_apart
def finish(
    tables: StateTables, deal: Deal, at: Any, dealt: Any, state: Generator, replay: Replay | None
) -> tuple[Any, Any, Generator]:
    """Plays one round to its result, from any state. A result's state starts a new round."""
    while True:
        if at >= u64(FORKS):
            at = _past_forks(tables.forks, tables.hole_cards, deal, at, dealt)
        elif at >= u64(SPLITS):
            return _split(tables, deal, i64(at) - SPLITS, dealt, state, replay)
        else:
            card, dealt, state = _draw(deal, dealt, state)
            if replay is not None:
                _add_luck(replay, replay.worths.rounds[replay.level, at], card)
                _take(replay, card)
            at = u64(tables.round_after[at * u64(10) + card])
        if at < u64(RESULTS):
            return at, dealt, state


@_compiled_apart
def _deal_to_lanes(
    after: Array, size: Any, most: Any, state: Generator, shoes: Array, lanes: Array, log: Array
) -> tuple[Any, int, Generator]:
    """Deals to each lane in turn until about `most` rounds are logged, or a lane has split."""
    played = u64(0)
    while played < most:
        ways = (lanes[1] * lanes[3]) * (lanes[5] * lanes[7])
        word, state = _fair_word(ways, state)
        for lane in range(LANES):
            at, left = lanes[2 * lane], lanes[2 * lane + 1]
            card, word = _swap(shoes, u64((lane + 1) * ROW) - left, left, word)
            log[played] = at = u64(after[at * u64(10) + card])
            over = at < u64(RESULTS)  # arithmetic, since a branch on it cannot be predicted
            lanes[2 * lane], lanes[2 * lane + 1] = at, max(left - u64(1), size * u64(over))
            played += u64(over)
            if at >= u64(SPLITS):
                return played, lane, state
    return played, -1, state


@_compiled
def play_fresh(
    tables: StateTables,
    hands: int,
    seed: Array,
    shoes: Array,
    lanes: Array,
    log: Array,
    counts: Array,
) -> None:
    """Plays rounds from fresh shoes. `lanes` holds each lane's state and its cards left."""
    state, size = (seed[0], seed[1], seed[2], seed[3]), u64(len(tables.shoe))
    while hands:
        if hands > 2 * LANES:
            most = u64(min(hands, len(log)) - 2 * LANES)
            played, lane, state = _deal_to_lanes(
                tables.round_after, size, most, state, shoes, lanes, log
            )
            for at in log[:played]:
                counts[at] += 1
            hands -= i64(played)
        else:  # rounds under way are finished, since dropping them would favour short rounds
            lane = hands % LANES
        if lane >= 0:
            shoe = shoes[(lane + 1) * ROW - i64(size) : (lane + 1) * ROW]
            deal = Deal(shoe, u64(0), u64(0), counts[:0], counts[:0], 0)
            at, _, state = finish(
                tables, deal, lanes[2 * lane], size - lanes[2 * lane + 1], state, None
            )
            counts[at] += 1
            lanes[2 * lane], lanes[2 * lane + 1], hands = at, size, hands - 1


@_compiled_apart
def _pick(generators: Array, left: Array, unfair: Array, words: Array) -> bool:
    """Fills each word with four 16-bit picks, from its own generator so that this is vectorised.

    Returns False, a few times in a hundred, if any came from a number that would bias it.
    """
    a, b, c, d = generators[0], generators[1], generators[2], generators[3]
    is_biased, half = False, u64(2**32 - 1)
    for at in range(len(words)):
        word, (a[at], b[at], c[at], d[at]) = _random((a[at], b[at], c[at], d[at]))
        bound, picks = u64(left[at]), u64(0)
        for part in range(2):
            first = (word >> u64(32 * part) & half) * bound
            second = (first & half) * bound
            picks = picks << u64(32) | first >> u64(32) << u64(16) | second >> u64(32)
            is_biased |= second & half < u64(unfair[at])
        words[at] = picks
    return not is_biased


@_compiled_apart
def _shuffle(new_shoe: Array, shoes: Array, picks: Array, cut: Any) -> None:
    """Starts each from a new shoe, so that a seed deals every strategy the same shuffles."""
    for lane in range(SHOES):
        shoe = shoes[lane * ROW :]
        for place in range(len(new_shoe)):
            shoe[place] = new_shoe[place]
    for dealt in range(cut):
        undealt, picked = shoes[dealt:], picks[dealt * u64(SHOES) :]
        for lane in range(SHOES):
            place = u64(lane * ROW)
            other = place + u64(picked[lane])
            undealt[place], undealt[other] = undealt[other], undealt[place]


@_compiled_apart
def _keep_count(shoes: Array, tags: Array, cut: Any, running: Array) -> None:
    for lane in range(SHOES):
        count = 0
        for place in range(u64(lane * ROW), u64(lane * ROW) + cut):
            count += tags[shoes[place]]
            running[place + u64(1)] = count


@_compiled
def _step(after: Array, shoes: Array, states: Array, stopped: Array) -> Any:
    """Deals every lane one card, lists those that reach a fork or a split, and counts them.

    `shoes` and `states` are sliced so that each lane's row starts at the card to be dealt.
    """
    highest = u64(0)
    for lane in range(SHOES):
        row = u64(lane * ROW)
        states[row + u64(1)] = at = after[u64(states[row]) * u64(10) + u64(shoes[row])]
        highest = max(highest, u64(at))
    listed = u64(0)
    if highest >= u64(SPLITS):  # listing in the loop above would make each lane wait for the last
        for lane in range(SHOES):
            stopped[listed] = row = u64(lane * ROW)
            listed += u64(states[row + u64(1)] >= SPLITS)  # a branch could not be predicted
    return listed


@_compiled
def _take_forks(tables: StateTables, work: Workspace, dealt: Any, listed: Any) -> Any:
    """Takes the listed lanes past their forks, lists those at a split, and counts them."""
    divisor = work.divisors[u64(len(tables.shoe) + tables.hole_cards) - dealt]
    has_forks = True
    while has_forks:
        kept, has_forks = u64(0), False
        for row in work.stopped[:listed]:
            place = u64(row) + dealt
            at = u64(work.states[place])
            if at >= u64(FORKS):
                hidden = work.tags[u64(tables.forks[at - u64(FORKS), 3])]
                at = _fork(tables.forks, at, work.running[place] - hidden, divisor)
            work.states[place], work.stopped[kept] = at, row
            kept += u64(at >= u64(SPLITS))
            has_forks |= at >= u64(FORKS)
        listed = kept
    return listed


@_compiled
def _finish_apart(
    tables: StateTables, work: Workspace, row: Any, dealt: Any, state: Generator
) -> Generator:
    """Finishes a split or a shoe's last round. The lane then waits while those cards go by."""
    at, start = u64(work.states[row + dealt]), dealt - u64(1)
    while work.states[row + start] >= RESULTS:
        start -= u64(1)
    shoe, before = work.shoes[row : row + u64(len(tables.shoe))], i64(work.running[row + start])
    deal = Deal(shoe, start, work.shuffled, work.tags, work.divisors, before)
    work.left_apart[row + start] = at
    work.finished_apart[row + start], end, state = finish(tables, deal, at, dealt, state, None)
    waits = end > dealt and dealt < work.cut
    work.states[row + dealt] = u64(RESULTS - 1) + end - dealt if waits else u64(0)
    return state


@_compiled
def _count_at(work: Workspace, row: Any, start: Any) -> Any:
    """Returns the place in `bets` of the count before the round that starts at `start`."""
    lowest = (len(work.bets) // 2 << 32) + 2**20  # a little over, as `per_deck` is rounded
    return u64(work.running[start] * work.per_deck[start - row] + lowest) >> u64(32)


@_compiled
def _result(work: Workspace, start: Any, end: Any) -> Any:
    result, apart = u64(work.states[end]), u64(work.finished_apart[start])
    return result or apart


@_compiled_apart
def _measure_luck(tables: StateTables, work: Workspace, row: Any, rounds: int) -> float:
    """Adds up the luck of one lane's rounds by count, and returns it in all, at their bets."""
    size, (worths, _, undealt, so_far) = u64(len(tables.shoe)), work.replay
    for card in range(len(undealt)):
        undealt[card] = work.full_shoe[card]
    for place in range(row + work.cut, row + size):  # these were picked as they were needed
        work.order[place] = work.shoes[place]
    end, in_all = row, 0.0
    for following in work.ends[:rounds]:
        start, end = end, u64(following)
        count, place, so_far[0] = _count_at(work, row, start), start, 0
        replay = Replay(worths, work.levels[count], undealt, so_far)
        while place < end and not RESULTS <= work.states[place] < RESULTS + WAITS:
            _add_luck(replay, worths.rounds[replay.level, work.states[place]], work.order[place])
            _take(replay, work.order[place])
            place += u64(1)
        if not work.states[end]:  # it was finished apart, and the same cards finish it again
            shoe, before = work.order[row : row + size], i64(work.running[start])
            deal = Deal(shoe, start - row, u64(ROW * 2), work.tags, work.divisors, before)
            no_generator = (row, row, row, row)
            finish(tables, deal, u64(work.left_apart[start]), place - row, no_generator, replay)
        luck = so_far[0]
        net = i64(_result(work, start, end)) - EVEN
        work.luck[count, 0] += luck
        work.luck[count, 1] += net**2 - (net - luck) ** 2
        in_all += work.bets[count] * luck
    return in_all


@_compiled
def _tally(tables: StateTables, work: Workspace, row: Any, most: Any) -> Any:
    """Counts up to `most` rounds of one lane's shoe, and returns their number."""
    ended = u64(0)
    for place in range(row + u64(1), row + work.cut + u64(1)):
        work.ends[ended] = place
        ended += u64(work.states[place] < RESULTS)
    start, rounds, won, staked, squares = row, min(i64(ended), most), 0, 0, 0
    for end in work.ends[:rounds]:
        count, result = _count_at(work, row, start), _result(work, start, end)
        work.rounds[count * u64(RESULTS) + result] += 1
        bet = work.bets[count]
        net = bet * (i64(result) - EVEN)
        start, won, staked, squares = u64(end), won + net, staked + bet, squares + net * net
    luck = _measure_luck(tables, work, row, rounds) if len(work.levels) else 0.0
    work.sums[0] += 1
    for place, total in enumerate((float(rounds), won - luck, float(staked), float(squares))):
        work.sums[2 * place + 1] += total * total
        if place:
            work.sums[2 * place] += total * rounds
    return rounds


@_compiled
def play_lasting(tables: StateTables, work: Workspace, hands: int, seed: Array) -> None:
    """Plays this many rounds from shoes that last, and counts them in `work.rounds`."""
    state = (seed[0], seed[1], seed[2], seed[3])
    while hands:
        if work.shuffled == work.cut:
            while not _pick(work.generators, work.left, work.unfair, work.words):
                pass
            _shuffle(tables.shoe, work.shoes, work.picks, work.cut)
        _keep_count(work.shoes, work.tags, work.cut, work.running)
        for place in range(len(work.order)):
            work.order[place] = work.shoes[place]
        for dealt in range(u64(1), work.cut + u64(1)):
            last = dealt - u64(1)
            listed = _step(tables.round_after, work.shoes[last:], work.states[last:], work.stopped)
            if listed and dealt < work.cut:
                for row in work.stopped[: _take_forks(tables, work, dealt, listed)]:
                    state = _finish_apart(tables, work, u64(row), dealt, state)
        for row in range(u64(0), u64(SHOES * ROW), u64(ROW)):
            if work.states[row + work.cut] >= RESULTS + WAITS:
                state = _finish_apart(tables, work, row, work.cut, state)
            elif work.states[row + work.cut] >= RESULTS:  # its last round is finished already
                work.states[row + work.cut] = 0
            if hands:
                hands -= _tally(tables, work, row, hands)
