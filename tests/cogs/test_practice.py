import random
import re
from collections import Counter
from itertools import pairwise

from tests.support.club import buttons, fields, notice, text
from tests.support.deals import TWELVE_V_THREE


async def test_practice_favours_a_players_mistakes_and_risks_nothing(open_club):
    club = await open_club(parts={"entropy": random.Random(1).randbytes})
    await club.play(TWELVE_V_THREE, "Stay")
    before = club.rows("SELECT balance, decisions FROM bankrolls, records")
    drills = Counter()
    for _ in range(20):
        drill = await club.slash(club.one, "practice")
        drills[tuple(re.findall(r"\*\*(.+)\*\*", "\n".join(fields(drill).values())))] += 1
    assert drills["3", "12"] >= 10
    await club.press(club.one, drill, "Stay")
    assert club.rows("SELECT balance, decisions FROM bankrolls, records") == before


async def miss_a_drill(club):
    """Stays on 12 against a 3, with a button from the first release."""
    drill = await club.slash(club.one, "practice")
    await club.burst(club.one, drill, f"drill:{club.one.id}:10♥ 2♠:3♦:stay")
    return drill


async def test_a_missed_drill_names_the_right_move_first(club):
    assert text(await miss_a_drill(club)).splitlines()[1:4] == [
        "**Not quite.** The right move was **Hit**.",
        "`10♥` `2♠` against `3♦`",
        "Your Stay would cost $4.86.",
    ]


async def test_a_second_tap_on_a_drill_changes_nothing_and_says_so(club):
    drill = await miss_a_drill(club)
    shown = text(drill)
    await club.restart()
    for move in ("stay", "hit"):
        await club.burst(club.one, drill, f"drill:{club.one.id}:10♥ 2♠:3♦:{move}")
        assert text(drill) == shown
        assert "already answered" in notice(drill)
    assert club.rows("SELECT misses FROM habits") == [(1,)]


async def test_a_missed_drill_comes_back_only_after_three_others(open_club):
    club = await open_club(parts={"entropy": random.Random(1).randbytes})
    drill, asked = await miss_a_drill(club), [("3", "12")]
    for _ in range(30):
        asked.append(tuple(re.findall(r"\*\*(.+)\*\*", "\n".join(fields(drill).values()))))
        await club.press(club.one, drill, "Stay" if asked[-1] == ("3", "12") else "Hit")
        assert notice(drill) == ""
    turns = [turn for turn, spot in enumerate(asked) if spot == ("3", "12")]
    assert len(turns) > 1
    assert min(later - earlier for earlier, later in pairwise(turns)) > 3


async def test_a_drill_has_the_same_right_answer_as_its_mistake(club):
    await club.casino("rules", preset="casino")
    await club.play("10 2 10 2 3", "Hit", "Stay")
    cards = ""
    while len(cards.split()) != 3:  # any other drill has two cards
        drill = await club.slash(club.one, "practice")
        cards, total = fields(drill)["Your hand"].split(" · ")
    assert list(buttons(drill)) == ["Hit", "Stay", "Challenge"]
    assert total == "**7**"
    await club.press(club.one, drill, "Hit")
    assert f"**Right!** The move was **Hit**.\n{cards} against" in text(drill).replace("`", "")


async def test_after_a_change_of_rules_an_old_mistake_is_drilled_with_the_new_moves(club):
    await club.play("10 6 10 5", "Stay")
    hand, drill = None, None
    while hand != "**11**" or "10" not in fields(drill)["Dealer"]:
        drill = await club.slash(club.one, "practice")
        hand = fields(drill)["Your hand"].split(" · ")[1]
    await club.casino("rules", preset="casino")
    await club.press(club.one, drill, "Hit")
    assert "rules have changed" in notice(drill)
    for _ in range(10):
        assert "Double" in buttons(await club.slash(club.one, "practice"))
