"""Reads the counting options as people type them: penetration, count, bets and spread."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from blackjack.errors import BlackjackError
from blackjack.lab.counting.counts import COUNTS, FLAT, MAX_BET, Counting, Ramp, Tags, sum_per_deck

Numbers = str | float | Iterable[float]
Bets = Numbers | Mapping[int, int]

COUNT_HELP = f"{', '.join(COUNTS)}, or ten tags for A and 2 to 10. Default: hi-lo."
USUAL_PENETRATION = 75

MAX_TAG = 10
MAX_IMBALANCE = 12
MAX_COUNT = 999
MAX_BETS = 100


def read_counting_if_any(
    penetration: float | str | None, count: Numbers | None, bets: Bets | None, *others: object
) -> Counting | None:
    """Returns None without a penetration, and refuses any option, `others` too, that needs one."""
    if penetration is not None:
        return read_counting(penetration, count, bets)
    if any(given is not None for given in (count, bets, *others)):
        raise BlackjackError(
            "Counting needs a shoe that lasts. Give the penetration too, such as 75."
        )
    return None


def read_counting(
    penetration: float | str | None, count: Numbers | None, bets: Bets | None = None
) -> Counting:
    if re.fullmatch(r"1([.,]0*)?", str(penetration).strip()):
        raise BlackjackError("A penetration of 1 could be 1% or 100%. Give one of those.")
    return Counting(
        read_percent(USUAL_PENETRATION if penetration is None else penetration, "penetration"),
        read_tags("hi-lo" if count is None else count),
        FLAT if bets is None else read_bets(bets),
    )


def read_tags(count: Numbers) -> Tags:
    """Reads a count's name, or its ten tags."""
    if isinstance(count, str) and re.search("[a-z]", count, re.IGNORECASE):
        for name, named in COUNTS.items():
            if _letters(name) == _letters(count):
                return named
        raise BlackjackError(
            f"There is no count {count[:40]!r}. Give {', '.join(COUNTS)}, or ten tags."
        )
    if isinstance(count, Mapping):
        raise BlackjackError(f"Give the tags as a list, such as {_EXAMPLES['tag']}.")
    words = _words(count)
    if any(_letters(word) in map(_letters, COUNTS) for word in words):
        raise BlackjackError("Give one count's name, not a list. To compare counts, run each.")
    tags = tuple(_number(word, "tag") for word in words)
    if len(tags) != 10:
        raise BlackjackError(f"A count has ten tags, for A and 2 to 10, not {len(tags)}.")
    if not all(abs(tag) <= MAX_TAG and (2 * tag).is_integer() for tag in tags):
        raise BlackjackError(f"A tag is a whole or half number from -{MAX_TAG} to {MAX_TAG}.")
    # Books often list the ace last. No real count tags the ace above 0 and the nine below it.
    ace_first = (tags[9], *tags[:9])
    if tags[0] > 0 > tags[8] and abs(sum_per_deck(ace_first)) <= abs(sum_per_deck(tags)):
        tags = ace_first
    if abs(imbalance := sum_per_deck(tags)) > MAX_IMBALANCE:
        raise BlackjackError(
            f"These tags are too far from balanced: read as A and 2 to 10, a deck sums to "
            f"{imbalance:+g}. The most is ±{MAX_IMBALANCE}."
        )
    return tags


def read_bets(bets: Bets) -> Ramp:
    """Reads units for the counts from 0 up, as in `1,2,4`, or by count, as in `-1:0,0:1,2:4`."""
    if isinstance(bets, Mapping):
        bets = " ".join(f"{count}:{units}" for count, units in bets.items())
    words = _words(bets)
    if len({":" in word for word in words}) > 1:
        raise BlackjackError("Give every bet its count, as in -2:0,-1:1,2:4, or none of them.")
    by_count: dict[int, int] = {}
    for place, word in enumerate(words):
        start, colon, bet = word.rpartition(":")
        count, units = _number(start, "count") if colon else float(place), _number(bet, "bet")
        if not (0 <= units <= MAX_BET and units.is_integer()):
            raise BlackjackError(f"A bet is a whole number of units from 0 to {MAX_BET:,}.")
        if colon and not (abs(count) <= MAX_COUNT and count.is_integer()):
            raise BlackjackError(f"A bet's count is a whole number up to ±{MAX_COUNT}.")
        if by_count.setdefault(int(count), int(units)) != units:
            raise BlackjackError(f"The count {count:g} has two bets.")
    if not any(by_count.values()) or len(by_count) > MAX_BETS:
        raise BlackjackError(f"Give 1 to {MAX_BETS} bets, of which one at least is above 0.")
    return Ramp.of(by_count)


class Spread(NamedTuple):
    largest: int
    sits_out: bool


def read_spread(
    spread: int | str | None, bets: Bets | None, *, sit_out: bool = False
) -> Spread | None:
    """Reads the largest bet of a ramp that is to be found: `8`, or `1-8` as books write it."""
    if spread is None:
        if sit_out:
            raise BlackjackError("Sitting out goes with a spread. In your own bets, give a 0.")
        return None
    if bets is not None:
        raise BlackjackError("The spread finds the bets, so give one or the other.")
    largest = re.fullmatch(r"(?:1 ?(?:-|:|to) ?)?(\d{1,4})", with_hyphens(str(spread)).strip())
    if not (largest and 1 <= int(largest[1]) <= MAX_BET):
        raise BlackjackError(f"A spread is the largest bet, from 1 to {MAX_BET:,} units, as in 8.")
    return Spread(int(largest[1]), sit_out)


def read_percent(text: str | float, name: str) -> float:
    """Reads `75` or `75%`. Without the sign, `0.75` is a fraction, and means the same."""
    typed = str(text).strip()
    try:
        number = float(typed.rstrip("% ").replace(",", "."))
    except ValueError:
        raise BlackjackError(f"The {name} is a percentage, not {typed[:40]!r}.") from None
    return 100 * number if 0 < number < 1 and "%" not in typed else number


def with_hyphens(text: str) -> str:
    """Replaces the dashes that books and word processors write for a minus."""
    return re.sub("[−–]", "-", text)


_EXAMPLES = {"tag": "-1,1,1,1,1,1,0,0,0,-1", "bet": "1,1,2,4,6,8", "count": "-2:0,-1:1,2:4"}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower()).replace("ii", "2").replace("knockout", "ko")


def _words(given: Numbers) -> list[str]:
    """Splits a list as it is typed, or as it is pasted from Python or JSON."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        given = " ".join(map(str, given))
    tight = ":".join(part.strip() for part in re.sub("[\"']", "", str(given)).split(":"))
    return re.findall(r"[^\s,;()\[\]{}]+", tight)


def _number(word: str, kind: str) -> float:
    try:
        return float(with_hyphens(word))
    except ValueError:
        raise BlackjackError(
            f"{word[:40]!r} is not a {kind}. Give numbers: {_EXAMPLES[kind]}."
        ) from None
