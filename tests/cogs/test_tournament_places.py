"""What a place in a tournament takes, and the attempts to get one without playing."""

import shutil
from pathlib import Path

import pytest

from casino.tournament import running
from db import entrants, files, tournaments
from tests.support.club import fields, text
from tests.support.deals import LOSES, LOW, NATURAL, TIES, WINS
from tests.support.flows import confirm_as_admin
from tests.support.rewards import holders

FIXTURES = Path(__file__).parents[1] / "fixtures"
TURN = 30


@pytest.fixture
async def club(open_club):
    return await open_club(turn_seconds=TURN)


async def start(club, *players, **terms):
    await club.casino("tournament start", **{"hands": 4, "hours": 1} | terms)
    return [await club.press(player, club.posted(0), "Enter") for player in players]


async def hand(club, cards, *labels, who=None, bet="250"):
    who = who or club.one
    await club.rig(cards, who)
    message = await club.slash(who, "tournament", bet=bet)
    for label in labels:
        await club.press(who, message, label)
    return message


async def lets_winning_hands_time_out(club):
    await hand(club, WINS, "Stay")
    for labels in ([], [], ["Hit"]):
        result = await hand(club, LOW + " 4" if labels else WINS, *labels)
        await club.wait(TURN + 5)
        assert "times out does not count" in text(result)
    assert "can no longer get a place.\nToo few of your hands count." in text(result)


async def leaves_the_deciding_hand_to_the_end(club):
    await hand(club, WINS, "Stay")
    await hand(club, WINS)
    assert "Play 1 more hand for a place" in text(await club.slash(club.one, "tournament"))


async def gets_a_natural_and_leaves(club):
    assert "Play 1 more hand for a place" in text(await hand(club, NATURAL, bet="all"))


async def loses_half_of_the_hands(club):
    await hand(club, LOSES, "Stay")
    result = text(await hand(club, LOSES, "Stay"))
    assert "You need a score above zero" in result
    assert "more hand" not in result


async def loses_everything_at_once(club):
    assert "can no longer get a place" in text(await hand(club, LOSES, "Stay", bet="all"))


async def brings_a_second_account(club):
    await club.press(club.two, club.posted(0), "Enter")
    await hand(club, WINS, "Stay")
    await hand(club, WINS, "Stay", who=club.two)


@pytest.mark.parametrize(
    "attempt",
    [
        lets_winning_hands_time_out,
        leaves_the_deciding_hand_to_the_end,
        gets_a_natural_and_leaves,
        loses_half_of_the_hands,
        loses_everything_at_once,
        brings_a_second_account,
    ],
)
async def test_with_no_rival_nothing_is_won_by_one_who(club, attempt):
    champion = club.role("Champion")
    await start(club, club.one, fee="50", prize="5000", role=champion)
    await attempt(club)
    await confirm_as_admin(club, "tournament end")
    assert "the fees were given back and no prize was paid" in text(club.posted(-1))
    assert "but have no place" in text(await club.slash(club.one, "tournament"))
    assert club.rows("SELECT DISTINCT balance FROM bankrolls") == [(50_000,)]
    assert holders(club, champion) == set()
    assert club.rows("SELECT * FROM badges") == []


async def test_a_player_is_told_what_they_need_and_one_who_leaves_pays_for_the_pot(club):
    lobby, _ = await start(club, club.one, club.two, fee="50", prize="1000")
    assert "A place takes 2 played hands and a score above zero" in text(club.posted(0))
    assert "Play 2 more hands for a place.\nYou need a score above zero." in text(lobby)
    await hand(club, LOSES, "Stay", who=club.two)
    await hand(club, NATURAL)
    assert "place" not in text(await hand(club, LOSES, "Stay"))
    assert "As it stands, you have a place" in text(await club.slash(club.one, "tournament"))
    await confirm_as_admin(club, "tournament end")
    assert [await club.balance(), await club.balance(club.two)] == ["$1,550", "$450"]


async def test_a_hand_counts_if_it_is_played_on_after_its_insurance_lapses(club):
    await club.casino("rules", insurance=True)
    await start(club, club.one, hands=1)
    game = await hand(club, "A 10 7 10", bet="all")
    await club.wait(TURN + 5)
    assert "does not count" not in text(await club.press(club.one, game, "Stay"))
    assert fields(await club.slash(club.one, "tournament"))["Your place"] == "1"


async def test_equal_scores_go_to_whoever_played_more(club):
    await start(club, club.one, club.two, club.three, hands=2, prize="80", sealed=False)
    await hand(club, WINS, "Stay", bet="500")
    for _ in range(2):
        await hand(club, TIES, "Stay", who=club.two, bet="500")
    await hand(club, WINS, who=club.three, bet="500")
    await club.wait(TURN + 5)
    seen = await club.slash(club.one, "tournament")
    assert fields(seen)["Your place"] == "2"
    assert "No place yet:\nthree · score 1,000 · 0/2 played" in text(seen)
    await confirm_as_admin(club, "tournament end")
    podium = "🥇 two · score 1,000 · **+$50**\n🥈 one · score 1,000 · **+$30**"
    assert club.posted(-1).embeds[0].description == podium
    assert fields(await club.slash(club.one, "tournament"))["Your place"] == "2"


@pytest.mark.parametrize(
    ("released", "paid"),
    [("format-6.db", [(1, 1, 4063), (2, 0, 2437)]), ("format-10.db", [(1, 1, 500)])],
)
def test_a_tournament_that_a_release_left_open_ends_on_its_own_terms(tmp_path, released, paid):
    """Nobody in these has played half of the hands, and one has played none."""
    path = Path(shutil.copy(FIXTURES / released, tmp_path / "blackjack.db"))
    with files.opened(path, writing=True) as tx:
        [guild_id] = tournaments.servers_with_open(tx)
        opened = tournaments.unfinished_in(tx, guild_id)
        while not (now := tournaments.find(tx, opened.id)).has_results:
            running.wind_up(tx, now)
        assert now.terms == opened.terms
        placed = entrants.standings(tx, now)
    assert [(row.place, row.played, row.payout) for row in placed] == paid
