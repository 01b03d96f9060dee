from tests.support.club import fields, text
from tests.support.deals import WINS


async def test_nothing_pings_and_no_intent_is_privileged(club):
    loud = club.member("loud", nick="@everyone <@1> **x**")
    await club.play(WINS, "Stay", who=loud)
    board = text(await club.slash(loud, "leaderboard"))
    assert r"\@everyone \<\@1\> \*\*x\*\*" in board
    sent = [call.json["data"] for call in club.env.http_requests if call.path.endswith("/callback")]
    assert sent
    assert all(body["allowed_mentions"] == {"parse": []} for body in sent)
    intents = club.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)


async def test_two_shards(open_club):
    club = await open_club(shards=2)
    for shard in (0, 1):
        guild = club.env.create_guild(shard_id=shard)
        member = guild.add_member(club.env.create_user(f"on-{shard}"))
        reply = await member.slash(guild.create_text_channel("c"), "daily")
        assert fields(reply.response)["Bankroll"] == "$600"
