import re

from discord import AppCommandType

from tests.support.club import text
from tests.support.flows import commands_in


def slash_commands(club):
    return {one.name for one in club.bot.tree.get_commands(type=AppCommandType.chat_input)}


async def test_help_names_every_command(club):
    shown_help = text(await club.slash(club.one, "help"))
    names = slash_commands(club)
    names -= {"help", "shop", "tournament"}  # the last two are listed once they are set up
    assert set(re.findall(r"</(\w+)[ \w]*:\d+>", shown_help)) == names


async def test_help_lists_a_command_only_where_it_leads_somewhere(club):
    def missing(message):
        listed = {name.split()[0] for name in commands_in(message)}
        return slash_commands(club) - listed - {"help"}

    assert missing(await club.slash(club.one, "help")) == {"shop", "tournament"}
    await club.casino("tournament start", hands=5, hours=1)
    assert missing(await club.slash(club.one, "help")) == {"shop"}
    await club.casino("reward add", role=club.role("VIP"), price="5")
    assert missing(await club.slash(club.one, "help")) == set()
    in_a_dm = (await club.one.user.slash("help")).response
    assert missing(in_a_dm) == {"shop", "tournament", "table", "leaderboard", "casino"}


async def test_help_names_commands_as_the_readers_menu_does(club):
    club.locale = "de"
    shown = await club.slash(club.one, "help")
    assert "`/tisch`" in text(shown)
    assert "/table" not in text(shown)
    assert "blackjack" in commands_in(shown)


async def test_help_gives_the_real_limit_of_simulate(open_club):
    club = await open_club(simulate_hands=2500)
    assert "up to 2,500 hands" in text(await club.slash(club.one, "help"))
    await club.restart(simulate_hands=0)
    assert "simulate" not in text(await club.slash(club.one, "help"))
