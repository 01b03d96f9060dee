"""Commands and clicks that reach the bot long after Discord sent them, as after a resume."""

import time
from types import SimpleNamespace

import pytest
from discord.utils import utcnow

from db.tx import DAY
from tests.support.club import buttons, fields, text

WINS, LOW = "10 10 8 10", "10 2 8 3"


async def delayed(club, seconds, send):
    """Holds back what `send` emits, and delivers it after this long."""
    backend, held = club.env.backend, []
    listeners, backend.subscribers[1:] = backend.subscribers[1:], [lambda *one: held.append(one)]
    result = send()
    backend.subscribers[1:] = listeners
    backend.advance_clock(seconds)
    for event in held:
        backend.emit(*event)
    await club.env.settle()
    return result


def shift_the_timer(monkeypatch, seconds):
    """Shifts the machine's timer for the clock alone, since simcord's runs the event loop."""
    shifted = SimpleNamespace(monotonic=lambda: time.monotonic() + seconds)
    monkeypatch.setattr("cogs.shared.clock.time", shifted)


def give(club):
    options = [
        {"name": "member", "type": 6, "value": str(club.one.id)},
        {"name": "amount", "type": 3, "value": "100"},
    ]
    user = {"id": str(club.one.id), "username": "one", "discriminator": "0", "avatar": None}
    member = {"roles": [], "flags": 0}
    data = {
        "id": "1",
        "name": "casino",
        "type": 1,
        "options": [{"name": "give", "type": 1, "options": options}],
        "resolved": {"users": {user["id"]: user}, "members": {user["id"]: member}},
    }
    return club.send(club.admin, 2, data)


@pytest.mark.parametrize("host_ahead", [0, 365 * DAY, -365 * DAY])
async def test_a_gift_is_paid_only_if_the_admin_is_told(open_club, host_ahead):
    club = await open_club(parts={"clock": lambda: utcnow().timestamp() + host_ahead})
    assert not (await delayed(club, 3.5, lambda: give(club))).acknowledged
    assert await club.balance() == "$500"
    assert (await delayed(club, 2.5, lambda: give(club))).acknowledged
    assert not (await delayed(club, 0, lambda: give(club))).deferred
    assert await club.balance() == "$700"


async def test_a_late_bet_deals_no_hand(club):
    await delayed(club, 4, lambda: club.send_command(club.one, "blackjack", bet="all"))
    assert club.value("SELECT count(*) FROM rounds") == 0


async def test_a_late_command_makes_no_role_in_discord(club):
    terms = [
        {"name": "hands", "type": 4, "value": 4},
        {"name": "hours", "type": 4, "value": 1},
        {"name": "new_role", "type": 3, "value": "Champion"},
    ]
    start = {"name": "start", "type": 1, "options": terms}
    group = {"name": "tournament", "type": 2, "options": [start]}
    data = {"id": "1", "name": "casino", "type": 1, "options": [group]}
    for delay, is_made in ((4, False), (2, True)):
        await delayed(club, delay, lambda: club.send(club.admin, 2, data))
        roles = club.bot.get_guild(club.guild.id).roles
        assert any(role.name == "Champion" for role in roles) == is_made


async def test_a_late_confirm_can_be_pressed_again(club):
    asked = await club.slash(club.one, "break", hours=1)
    await delayed(club, 4, lambda: club.send_click(club.one, asked, buttons(asked)["Confirm"]))
    assert club.value("SELECT count(*) FROM breaks") == 0
    await club.press(club.one, asked, "Confirm")
    assert club.value("SELECT count(*) FROM breaks") == 1


async def test_a_late_move_is_not_made_and_its_player_gets_the_turn_again(open_club):
    club = await open_club(turn_seconds=10)
    game = await club.deal(LOW)
    await delayed(club, 7, lambda: club.send_click(club.one, game, buttons(game)["Hit"]))
    await club.wait(7)
    assert club.value("SELECT moves FROM rounds") == ""
    await club.wait(6)
    assert "Time ran out" in text(game)


async def test_a_slow_click_that_discord_still_awaits_is_played(club):
    game = await club.deal(WINS)
    await delayed(club, 2, lambda: club.send_click(club.one, game, buttons(game)["Stay"]))
    assert fields(game)["Bankroll"] == "$600"


async def test_a_slow_click_still_opens_its_form(club):
    lobby = await club.slash(club.one, "blackjack")
    click = await delayed(club, 2, lambda: club.send_click(club.one, lobby, buttons(lobby)["Bet"]))
    assert click.modal


async def test_a_bet_from_before_the_machine_slept_deals_no_hand(club, monkeypatch):
    def bet_and_sleep():
        shift_the_timer(monkeypatch, -30)
        return club.send_command(club.one, "blackjack", bet="all")

    await delayed(club, 30, bet_and_sleep)
    assert club.value("SELECT count(*) FROM rounds") == 0


async def test_a_timer_that_runs_fast_drops_nothing_and_is_set_right(club, monkeypatch):
    shift_the_timer(monkeypatch, 30)
    (dealt,) = await club.together(club.send_command(club.one, "blackjack", bet="10"))
    assert "Your hand" in fields(dealt)
    await club.wait(6)
    assert not (await club.two.slash(club.channel, "daily")).deferred
