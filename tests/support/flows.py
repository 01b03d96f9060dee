"""Steps that the tests of several features take in a club."""

import re

from tests.support.club import buttons, text
from tests.support.deals import WINS


async def confirm(club, who, name, **options):
    asked = await club.slash(who, name, **options)
    return await club.press(who, asked, "Confirm") if "Confirm" in buttons(asked) else asked


def commands_in(message):
    return set(re.findall(r"</([\w ]+):\d+>", text(message)))


async def enter_and_win(club, who):
    await club.press(who, await club.slash(who, "tournament"), "Enter")
    await club.rig(WINS, who)
    return await club.press(who, await club.slash(who, "tournament", bet="half"), "Stay")


async def confirm_as_admin(club, name):
    return await club.press(club.admin, await club.casino(name), "Confirm")
