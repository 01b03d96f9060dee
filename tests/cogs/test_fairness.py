import copy
import hashlib
import json
import logging

import pytest

from blackjack import Rules, fairness
from blackjack.receipt import verify
from casino.play.rounds import replay
from tests.support.club import fields

WINS = "10 10 8 10"


async def receipt_of(club, who):
    page = await club.slash(who, "history")
    await who.select(page, [page.components[0]["components"][0]["options"][0]["value"]])
    return json.loads(club.download(await club.press(who, page, "Receipt")))


async def test_a_phrase_reveals_the_seed_that_was_committed_to(club):
    await club.play(WINS, "Stay")
    shown = await club.slash(club.one, "fairness")
    before = fields(shown)
    after = fields(await club.slash(club.one, "fairness", phrase="*lucky*"))
    assert shown.ephemeral
    seed = bytes.fromhex(after["Revealed seed"].strip("`"))
    assert f"`{hashlib.sha256(seed).hexdigest()}`" == before["Commitment"]
    assert after["Commitment"] == before["Next commitment"]
    assert (before["Counter"], after["Counter"], after["Phrase"]) == ("1", "0", r"\*lucky\*")


async def test_a_phrase_is_refused_while_a_hand_is_open(club):
    await club.deal(WINS)
    assert "Finish your open hand" in (await club.slash(club.one, "fairness", phrase="x")).content
    assert club.value("SELECT count(*) FROM revealed_seeds") == 0


async def test_a_receipt_verifies_and_says_what_it_cannot_check_yet(club, command, tmp_path):
    await club.play(WINS, "Stay")
    file = tmp_path / "receipt.json"
    file.write_text(json.dumps(await receipt_of(club, club.one)))
    secret = command("blackjack", "verify", file)
    assert all(
        words in secret.stdout
        for words in ("Your hand: ", "Bet: $100", "Result: +$100", "Now compare")
    )
    assert (secret.returncode, "still secret" in secret.stdout) == (0, True)
    await club.slash(club.one, "fairness", phrase="next")
    receipt = await receipt_of(club, club.one)
    file.write_text(json.dumps(receipt), encoding="utf-16")
    full = command("blackjack", "verify", file, "--json")
    assert (full.returncode, json.loads(full.stdout)["unchecked"]) == (0, [])
    assert "rules decks" in command("blackjack", "verify", file, "--decks", 6).stdout
    receipt["seats"][0]["payout"] += 1
    file.write_text(json.dumps(receipt))
    changed = command("blackjack", "verify", file)
    assert (changed.returncode, "seat 1 payout" in changed.stdout) == (1, True)


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (["dealer"], "10♠ 7♠", "dealer"),
        (["seats", 0, "hands", 0, "cards"], "A♠ 9♠", "hand 1 cards"),
        (["seats", 0, "hands", 0, "payout"], 1, "payout"),
        (["seats", 0, "bet"], 1, "stake"),
        (["seats", 0, "commitment"], "00" * 32, "commitment"),
        (["seats", 0, "hand_key"], "00" * 32, "hand key"),
        (["server_seed"], "11" * 32, "commitment"),
        (["phrase"], "other", "phrase"),
        (["counter"], 1, "counter"),
        (["moves"], [], "moves"),
        (["moves"], ["stay", "stay"], "moves"),
    ],
)
async def test_a_changed_receipt_fails(club, path, value, named):
    await club.play(WINS, "Stay")
    await club.slash(club.one, "fairness", phrase="next")
    receipt = await receipt_of(club, club.one)
    changed = part = copy.deepcopy(receipt)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    assert not verify(receipt).differences
    assert named in " ".join(verify(changed).differences)


async def test_a_receipt_is_only_for_its_player_and_a_finished_hand(club):
    game = await club.deal(WINS)
    round_id = club.value("SELECT id FROM rounds")
    for action in (f"receipt:{club.one.id}:{round_id}", f"past-hand:{club.one.id}:0:{round_id}"):
        assert "still being played" in (await club.burst(club.one, game, action))[0].content
    await club.press(club.one, game, "Stay")
    assert (
        "not your hand"
        in (await club.burst(club.two, game, f"receipt:{club.two.id}:{round_id}"))[0].content
    )


async def test_no_secret_reaches_a_message_a_file_or_the_log(club, caplog):
    caplog.set_level(logging.DEBUG)
    await club.casino("settings", cards="picture")
    await club.deal("9 A 7 K")
    game = await club.deal("10 2 5 3 4")
    await club.press(club.one, game, "Hint")
    await club.press(club.one, game, "Hit")
    game = await club.slash(club.one, "blackjack")
    for name in ("fairness", "stats", "balance"):
        await club.slash(club.one, name)
    await club.casino("ledger")
    files = [json.dumps(await receipt_of(club, club.one), ensure_ascii=False)]
    files.append(club.download(await club.slash(club.one, "mydata export")).decode())
    requests = [json.dumps(call.json, ensure_ascii=False) for call in club.env.http_requests]
    everything = "\n".join([*requests, *files, caplog.text, game.attachments[0].description])

    ((key, bet),) = club.rows("SELECT hand_key, bet FROM seats WHERE net IS NULL")
    hidden = replay(Rules(), [key], [bet]).dealer.cards[1]
    assert "4" in game.attachments[0].description
    assert str(hidden) not in everything
    for secret in (
        *club.rows("SELECT server_seed, next_seed FROM bankrolls")[0],
        key,
        fairness.round_seed([key]),
    ):
        assert secret.hex() not in everything
        assert repr(secret) not in everything
