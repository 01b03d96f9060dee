import copy
import hashlib
import json
import logging
import re

import pytest

from blackjack import Rules, codes, fairness
from blackjack.receipt import verify
from casino.play.rounds import replay
from cogs.shared.screen import LOSS, QUIET
from tests.support.checking import COMMITMENT, COPIES, RELEASED, check_newest
from tests.support.club import buttons, controls, fields, text
from tests.support.deals import WINS


async def receipt_of(club, who):
    """Presses the Receipt button that a past hand used to have, which reveals no seed."""
    page = await club.slash(who, "history")
    round_id = controls(page)[0]["options"][0]["value"]
    (message,) = await club.burst(who, page, f"receipt:{who.id}:{round_id}")
    return json.loads(club.download(message))


def code_in(message):
    """Returns the counter and both commitments, from a text that is nothing but the code."""
    return re.fullmatch(r"`BJ(\d+)P\w{16}X(\w{64})(\w{64})`", message.content).groups()


@pytest.mark.parametrize("name", COPIES)
def test_a_pasted_copy_gets_its_own_ending(name):
    pasted, expected = COPIES[name]
    assert codes.compare(pasted, COMMITMENT, 0, "blackjack") == expected


def test_a_code_tells_which_hand_since_it_this_was():
    code = codes.write(3, "lucky", b"a" * 32, b"b" * 32)
    assert codes.hand_number(code, "61" * 32, 7) == 5
    assert codes.hand_number(code, "62" * 32, 7) is None


async def test_a_phrase_reveals_the_seed_and_says_which_code_still_applies(club):
    await club.play(WINS, "Stay")
    shown = await club.slash(club.one, "fairness")
    counter, current, following = code_in(shown)
    assert shown.ephemeral
    assert counter == "1"
    await club.type_bet(club.one, shown, "*lucky*", "Set a phrase")
    assert code_in(shown)[:2] == ("0", following)
    assert f"copied earlier ends in `{following[-6:]}`" in text(shown)
    details = fields(await club.press(club.one, shown, "How it works"))
    seed = bytes.fromhex(details["Last revealed seed"].strip("`"))
    assert hashlib.sha256(seed).hexdigest() == current
    assert details["Phrase"] == r"\*lucky\*"
    assert code_in(await club.press(club.one, shown, "Back"))[1] == following


async def test_check_opens_on_the_result_and_reveals_the_seed_once(club):
    await club.play(WINS, "Stay")
    _, current, following = code_in(await club.slash(club.one, "fairness"))
    for _ in range(2):
        checked = await check_newest(club, club.one)
        assert checked.embeds[0].title == "The cards match the seed"
        assert checked.embeds[0].colour.value == QUIET
        assert not checked.attachments
        assert not re.search("[0-9a-f]{12}", text(checked))
    file = club.download(await club.press(club.one, checked, "Receipt"))
    assert file.isascii()
    receipt = json.loads(file)
    assert hashlib.sha256(bytes.fromhex(receipt["server_seed"])).hexdigest() == current
    assert "iPhone" in text(await club.press(club.one, checked, "Get verify.html"))
    assert code_in(await club.press(club.one, checked, "New code"))[1] == following
    assert "Get verify.html" in buttons(checked)


@pytest.mark.parametrize(
    "tampering",
    ["UPDATE bankrolls SET server_seed = zeroblob(32)", "UPDATE seats SET phrase = 'other'"],
)
async def test_check_calls_out_a_changed_seed_or_record(club, tampering):
    await club.play(WINS, "Stay")
    club.change(tampering)
    checked = await check_newest(club, club.one)
    assert checked.embeds[0].title == "This hand does NOT check out"
    assert checked.embeds[0].colour.value == LOSS


async def test_a_receipt_too_long_for_a_link_goes_to_the_page_as_a_file(open_club):
    club = await open_club(verify_url="https://example.com/" + "v" * 1500)
    await club.play(WINS, "Stay")
    checked = await check_newest(club, club.one)
    assert "save the **Receipt**" in text(checked)
    assert list(buttons(checked)) == ["Receipt", "New code"]


@pytest.mark.parametrize(
    ("kept", "status", "words"),
    [
        ("nothing", 0, "Without a code"),
        ("the code", 0, "Your code matches"),
        ("a code with another phrase", 1, "does NOT check out"),
        ("half of a commitment", 3, "is incomplete"),
        ("a code for later hands", 3, "is for other hands"),
        ("a code from after the hand", 3, "copied after this hand"),
    ],
)
def test_the_command_has_an_ending_for_each_copy(blackjack, kept, status, words):
    ran = blackjack("verify", RELEASED, "--code", COPIES[kept][0])
    assert ran.returncode == status
    assert words in ran.stdout.splitlines()[-1]


async def test_a_phrase_is_refused_while_a_hand_is_open(club):
    await club.deal(WINS)
    assert "Finish your open hand" in (await club.slash(club.one, "fairness", phrase="x")).content
    assert club.value("SELECT count(*) FROM revealed_seeds") == 0


async def test_a_receipt_verifies_and_says_what_it_cannot_check_yet(club, blackjack, tmp_path):
    await club.play(WINS, "Stay")
    file = tmp_path / "receipt.json"
    file.write_text(json.dumps(await receipt_of(club, club.one)))
    secret = blackjack("verify", file)
    for words in ("Your hand: ", "Bet: $100", "Result: +$100", "still secret"):
        assert words in secret.stdout
    assert secret.returncode == 0
    await club.slash(club.one, "fairness", phrase="next")
    receipt = await receipt_of(club, club.one)
    file.write_text(json.dumps(receipt), encoding="utf-16")
    full = blackjack("verify", file, "--json")
    assert full.returncode == 0
    assert json.loads(full.stdout)["unchecked"] == []
    assert "rules decks" in blackjack("verify", file, "--decks", 6).stdout
    receipt["seats"][0]["payout"] += 1
    file.write_text(json.dumps(receipt))
    changed = blackjack("verify", file)
    assert changed.returncode == 1
    assert "seat 1 payout" in changed.stdout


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
        (["counter"], "0", "counter"),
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
