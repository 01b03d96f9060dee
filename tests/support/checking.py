"""What players paste when they check a hand, and the way to a hand's Check screen."""

import hashlib
import json
from pathlib import Path

from tests.support.club import controls

RELEASED = Path(__file__).parents[1] / "fixtures/receipt-1.json"
COMMITMENT = json.loads(RELEASED.read_text("utf-8"))["seats"][0]["commitment"]
"""The released receipt's hand was dealt under this, with counter 0 and the default phrase."""

_EARLIER, _LATER, _LAST = "a1" * 32, "b2" * 32, "c3" * 32
_PHRASE, _OTHER_PHRASE = (hashlib.sha256(text).hexdigest()[:16] for text in (b"blackjack", b"x"))
_CODE = f"BJ0P{_PHRASE}X{COMMITMENT}{_LATER}"
_BEFORE_A_PHRASE = f"BJ7P{_OTHER_PHRASE}X{_EARLIER}{COMMITMENT}"
_LATE = f"BJ1P{_PHRASE}X{COMMITMENT}{_LATER}"

COPIES = {
    "the code": (_CODE, "matches"),
    "a code from before a new phrase": (_BEFORE_A_PHRASE, "matches"),
    "the whole message": (f"Blackjack APP 12:04\n`{_CODE}`\nKeep the code above", "matches"),
    "wrapped in capitals": (
        f"{_CODE[:30]}\r\n> {_CODE[30:50]}\u200b{_CODE[50:]}".upper(),
        "matches",
    ),
    "notes with several codes": (
        f"{_LATE}\n{_BEFORE_A_PHRASE}\nBJ0P{_PHRASE}X{_LATER}{_LAST}",
        "matches",
    ),
    "a bare commitment": (COMMITMENT, "matches"),
    "two bare commitments": (f"Commitment {_EARLIER} Next commitment {COMMITMENT}", "matches"),
    "nothing": ("", "none"),
    "the receipt itself": (RELEASED.read_text("utf-8"), "none"),
    "a code from after the hand": (_LATE, "late"),
    "a code with another phrase": (_CODE.replace(_PHRASE, _OTHER_PHRASE), "other-phrase"),
    "a slip in the phrase's digits": (_CODE.replace(_PHRASE, f"00{_PHRASE[2:]}"), "matches"),
    "half of a commitment": (COMMITMENT[:32], "incomplete"),
    "the first half of a code": (_BEFORE_A_PHRASE[:85], "incomplete"),
    "one digit mistyped": (_CODE.replace("e8f3", "e8f4"), "incomplete"),
    "no code at all": ("my lucky phrase", "incomplete"),
    "a code for later hands": (f"BJ0P{_PHRASE}X{_LATER}{_LAST}", "other"),
    "another bare commitment": (_LATER, "other"),
}
"""Each is what was pasted, with the ending that it should get."""


async def check_newest(club, who):
    page = await club.slash(who, "history")
    await who.select(page, [controls(page)[0]["options"][0]["value"]])
    return await club.press(who, page, "Check")
