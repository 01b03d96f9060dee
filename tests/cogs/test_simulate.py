import re

from tests.support.club import fields, text


async def test_simulate_has_rates_a_plot_a_cap_and_a_cooldown(club):
    assert (
        "100,000,000"
        in (await club.slash(club.one, "simulate", strategy="simple", hands="1b")).content
    )
    message = await club.slash(club.one, "simulate", strategy="simple", hands="1m")
    win, margin = fields(message)["Win"].split("\xa0±\xa0")
    assert (abs(float(win.rstrip("%")) - 41.25) < 0.3, margin) == (True, "0.10%")
    assert "**Exact return** -5.315%" in text(message)
    assert club.download(message).startswith(b"\x89PNG")
    assert (
        "use that command again"
        in (await club.slash(club.one, "simulate", strategy="beta", hands="9")).content
    )


async def test_the_simulation_queue_is_bounded(club):
    players = [club.member(f"player{number}") for number in range(6)]
    sent = (club.send_command(who, "simulate", strategy="simple", hands="10") for who in players)
    replies = await club.together(*sent)
    assert ["busy" in reply.content for reply in replies] == [False] * 4 + [True] * 2
    assert all(reply.ephemeral for reply in replies[4:])


async def test_a_simulation_explains_its_strategy_and_claims_no_false_precision(club):
    shown = text(await club.slash(club.one, "simulate", strategy="dhand", hands="1"))
    assert "hits below 11" in shown
    assert re.search(r"\*\*Tie\*\* 1?0?0%\s±\s40%", shown)
    assert re.search(r"\*\*Return per hand\*\* [-+]?\d+0?% ± \d\d0% ", shown)


async def test_simulate_can_be_turned_off(open_club):
    club = await open_club(simulate_hands=0)
    assert club.bot.tree.get_command("strategy")
    assert not club.bot.tree.get_command("simulate")
