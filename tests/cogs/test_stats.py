import random
import re

from blackjack.money import read_amount
from tests.support.club import buttons, fields, text
from tests.support.deals import LOSES, TWELVE_V_THREE, WINS


async def test_a_perfect_player_scores_100_percent_with_no_mistakes(open_club):
    """The moves come from the simulator's strategy, not from the coach's own look-up."""
    from blackjack import Card, Hand, Move, Rules
    from blackjack.lab.exact.card_chances import card_chances
    from blackjack.lab.exact.solver import solve

    club = await open_club(parts={"entropy": random.Random(5).randbytes})
    await club.casino("rules", preset="casino")
    perfect = solve(card_chances(Rules.preset("casino"))).plan
    game = await club.slash(club.one, "blackjack", bet="3")
    for _ in range(150):
        label, seen = "Deal again", fields(game)
        if label not in buttons(game):
            mine = seen.get("Your hand") or seen[re.search(r"▶ \*\*(.+?)\*\*", text(game))[1]]
            hand = Hand(Hand.parse(mine.split("·")[0]).cards, from_split="Your hand" not in seen)
            legal = [Move(label) for label in buttons(game) if label != "Hint"]
            label = perfect(hand, Card.parse(seen["Dealer"].split()[0]), legal).label
        if "ended at the deal" in text(game):
            await club.wait(2)
        await club.press(club.one, game, label)
    stats = fields(await club.slash(club.one, "stats"))
    assert stats["Accuracy"].startswith("100%")
    assert stats["Mistakes"] == "$0"


async def test_stats_split_the_net_exactly(club):
    await club.play(TWELVE_V_THREE + " 10", "Stay", bet="10")
    await club.play("9 A 7 K", bet="7.77")
    await club.play("10 10 10 10", "Stay")
    await club.play("10 10 10 8", "Stay")
    message = await club.slash(club.two, "stats", member=club.one)
    stats = fields(message)
    net, edge, mistakes, luck = (
        read_amount(stats[name]) for name in ("Net result", "House edge", "Mistakes", "Luck")
    )
    assert net == -7835
    assert edge + mistakes + luck == -7835
    assert mistakes == -49
    assert stats["Hands"] == "4 · 1 natural"
    assert [stats[result] for result in ("Won", "Tied", "Lost")] == ["2 (50%)", "1", "1"]
    assert stats["Streak"] == "1 lost"
    assert stats["Longest streaks"] == "2 won · 1 lost"
    assert stats["Bankroll"] == "$421.65"
    assert "🏅 A natural" in text(message)
    assert stats["Peak"] == "$521.65"
    assert "Stay on 12 against a 3: $0.49 (1 time)" in text(message)
    assert club.download(message).startswith(b"\x89PNG")
    assert "from $500 to $421.65" in message.attachments[0].description
    assert "no hands" in (await club.slash(club.two, "stats")).content


async def test_the_chart_in_stats_ends_on_the_bankroll_shown_above_it(club):
    await club.press(club.one, await club.play("10 10 10 8", "Stay", bet="all"), "Restart")
    await club.slash(club.one, "daily")
    message = await club.slash(club.one, "stats")
    assert fields(message)["Bankroll"] == "$600"
    assert "over 1 hand: from $500 to $600" in message.attachments[0].description


async def test_there_is_no_verdict_on_luck_before_the_grades(club):
    await club.play(LOSES, "Stay")
    club.change("UPDATE records SET graded = 0")
    shown = text(await club.slash(club.one, "stats"))
    assert ("still being graded" in shown, "uckier" in shown) == (True, False)


async def test_a_past_seasons_board_asks_nobody_to_play_for_a_place(club):
    await club.press(club.admin, await club.casino("season"), "Confirm")
    past = await club.slash(club.one, "leaderboard", season=1)
    assert text(past).splitlines()[1:] == ["Nobody had a place in that season."]
    assert "Finish a hand" in text(await club.slash(club.one, "leaderboard"))


async def test_the_record_is_consistent(club):
    for player in (club.one, club.two):
        await club.play(WINS, "Stay", who=player)
    await club.slash(club.three, "daily")
    board = await club.slash(club.three, "leaderboard", by="bankroll")
    assert board.embeds[0].description == "🥇 one · $600\n🥇 two · $600"
    assert "Finish a hand to get a place" in fields(board)["Your place"]
    await club.casino("give", member=club.one, amount="400")
    await club.casino("take", member=club.one, amount="900")
    stats = fields(await club.slash(club.one, "stats"))
    assert stats["Bankroll"] == "$100"
    assert stats["Peak"] == "$1,000"
    await club.press(club.two, await club.slash(club.two, "mydata delete"), "Confirm")
    assert "deleted your data" in text(await club.slash(club.two, "leaderboard"))
    await club.press(club.admin, await club.casino("season"), "Confirm")
    assert "no hands in season 2" in (await club.slash(club.one, "stats")).content


async def test_the_verdict_on_luck_follows_its_figure(club):
    verdicts = []
    for _ in range(4):
        await club.play(LOSES, "Stay", bet="10")
        shown = text(await club.slash(club.one, "stats"))
        share, verdict = re.search(r"Unluckier than (\d+)%.*\n(.*)", shown).groups()
        assert (verdict == "That is ordinary.") == (int(share) < 85)
        assert (verdict == "That is unusual.") == (int(share) >= 95)
        verdicts.append(verdict)
    assert "That happens now and then." in verdicts
