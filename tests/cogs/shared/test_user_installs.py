"""Messages of an app that a user installed, in a server that the bot is not installed in."""

from db.casinos import PERSONAL
from tests.support.club import buttons


def installed_by(member):
    return {"authorizing_integration_owners": {"1": str(member.id)}}


async def click(club, who, message, label, how):
    data = {"custom_id": buttons(message)[label], "component_type": 2}
    return (await club.together(club.send(who, 3, data, message, **how)))[0]


async def test_a_friends_click_uses_their_personal_bankroll(club):
    how = installed_by(club.one)
    (board,) = await club.together(club.send_command(club.one, "help", how))
    await click(club, club.two, board, "Play", how)
    assert club.rows("SELECT guild_id, user_id FROM bankrolls") == [(PERSONAL, club.two.id)]
