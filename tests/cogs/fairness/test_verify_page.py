"""The page that checks a receipt, in Chromium."""

import copy
import json
import random
import re
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from blackjack import Move, Rules, codes, fairness
from blackjack.errors import BlackjackError
from blackjack.hand import Outcome
from blackjack.receipt import Proof, verify, write_receipt
from blackjack.rules import RULES, for_seats
from blackjack.view import view
from casino.play.rounds import replay
from tests.support.any_rules import each_rule, random_rules
from tests.support.checking import COMMITMENT, COPIES, RELEASED, check_newest
from tests.support.club import text

PAGE = Path(__file__).parents[3] / "cogs/ui/verify.html"
GREEN, RED, NEUTRAL = "good", "bad", ""


@pytest.fixture
async def page(need):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=need("chromium", "chromium-browser")
        )
        opened, requests = await browser.new_page(viewport={"width": 390, "height": 800}), []
        opened.on("request", lambda request: requests.append(request.url))
        await opened.goto(PAGE.as_uri())
        yield opened
        assert all(url.startswith("file:") for url in requests)


async def ending(page):
    """Returns the colour and the heading of the page's last step."""
    await page.locator("#verdict").wait_for()
    return await page.get_attribute("#verdict", "class"), await page.inner_text("#verdict")


async def paste_code(page, pasted):
    if await page.locator("#other-code").is_visible():
        await page.click("#other-code")
    await page.fill("#kept", pasted)
    await page.click("#compare")
    return await ending(page)


async def paste_receipt(page, pasted):
    await page.fill("#receipt", pasted)
    await page.click("#read")
    result = await ending(page)
    await page.click("#other-receipt")
    return result


async def test_it_deals_the_test_vector_and_compares_copies_as_python_does(page):
    dealt = await page.evaluate(
        """() => { const seed = [...Array(32).keys()];
        const draw = shoe(sha256(handKey(seed, "lucky", 0)), 6);
        return [toHex(sha256(seed)).slice(0, 12), ...Array.from({length: 8}, draw)].join(" "); }"""
    )
    assert dealt == "630dcd2966c4 7♥ 5♦ 5♣ 4♣ 3♣ 10♠ Q♦ 5♦"
    for name, (pasted, expected) in COPIES.items():
        given = [pasted, COMMITMENT, 0, "blackjack"]
        compared = await page.evaluate("given => compare(...given)", given)
        assert compared == expected, name
    given = [COPIES["the code"][0], COMMITMENT, 7, "é\u200b"]
    asked = await page.evaluate("given => question(...given)", given)
    assert 'hand 8 since you copied the code, with the phrase "é[U+200b]"' in asked
    assert set(codes.Copy) <= set(await page.evaluate("Object.keys(ENDINGS)"))


async def test_only_a_forged_receipt_is_red_and_a_released_one_checks_out(page):
    receipt = json.loads(RELEASED.read_text("utf-8"))
    forgeries = {
        "dealer": "A♣ 9♥",
        "server_seed": "11" * 32,
        "phrase": "<b>",
        "counter": 1,
        "moves": ["insure", "hit"],
    }
    for name, value in forgeries.items():
        colour, _ = await paste_receipt(page, json.dumps(receipt | {name: value}))
        assert colour == RED, name
    newer_rule = {"rules": receipt["rules"] | {"newer": True}, "dealer": "A♣"}
    unchecked = {
        json.dumps(receipt)[:300]: "This receipt cannot be read",
        json.dumps(receipt | {"server_seed": None}): "This hand's seed is still secret",
        json.dumps(receipt | {"shuffle": 2}): "This page is older than the receipt",
        json.dumps(receipt | newer_rule): "This page is older than the receipt",
    }
    for pasted, heading in unchecked.items():
        assert await paste_receipt(page, pasted) == (NEUTRAL, heading)
    await page.set_input_files("#file", RELEASED)
    colour, _ = await paste_code(page, COPIES["a code with another phrase"][0])
    assert colour == RED
    assert await paste_code(page, COMMITMENT) == (GREEN, "✔ This hand checks out")
    assert "hand 1 after a Check or a new phrase" in await page.inner_text("#meaning")


def random_receipt(chance, counter, rules, seats):
    rules = for_seats(rules, seats)
    seeds, phrase = [chance.randbytes(32) for _ in range(seats)], "é♠" * (counter % 40)
    keys = [fairness.hand_key(seed, phrase, counter) for seed in seeds]
    state = replay(rules, keys, [chance.randint(1, 999) for _ in keys])
    while legal := state.legal_moves:
        long_hands = ["hit"] * 3 if "hit" in legal else []
        state = state.play("split" if "split" in legal else chance.choice([*legal, *long_hands]))
    proofs = list(zip(map(fairness.commitment, seeds), keys, strict=True))
    return write_receipt("1", view(state), state.moves, proofs, Proof(0, phrase, counter, seeds[0]))


async def test_it_agrees_with_the_engine_under_every_rule(page):
    known = await page.evaluate("Object.entries(RULES).map(([name, rule]) => [name, rule.values])")
    known = {name: [value for value in values if value is not None] for name, values in known}
    wanted = {rule.name: set(rule.values) for rule in RULES}
    assert {name: set(values) for name, values in known.items()} == wanted, "teach verify.html"
    assert Rules(**{name: values[0] for name, values in known.items()}) == Rules()
    assert set(await page.evaluate("Object.keys(OUTCOMES)")) == set(Outcome)
    chance = random.Random(1)
    receipts = [
        random_receipt(chance, counter, random_rules(chance), chance.choice([1, 1, 3, 7]))
        for counter in range(1500)
    ]
    rejected = await page.evaluate(
        "all => JSON.parse(all).filter(receipt => check(receipt).ending)", json.dumps(receipts)
    )
    rules = [set(receipt["rules"].items()) for receipt in rejected]
    assert not rules, f"verify.html rejects honest hands, all with {set.intersection(*rules)}"


def other_values(name, value):
    """Returns what a forger might write in a field's place."""
    if rule := next((rule for rule in RULES if rule.name == name), None):
        return rule.values
    if name == "outcome":
        return list(Outcome)
    if isinstance(value, int):
        return [0, value + 1, value - 1, bool(value), str(value)]
    if isinstance(value, list):
        return [value[1:], value[::-1], value + value[:1]]
    if isinstance(value, dict):
        return []
    if name in ("dealer", "cards"):
        return [value + " 2♣", " ".join(reversed(value.split()))]
    if isinstance(name, int):
        return [*Move, "stand"]
    return [value.upper(), value[:-1] + ("1" if value.endswith("0") else "0")]


def edits(record):
    """Yields each field's path, with the record as it is once that field is changed or gone."""
    for name, value in record.items() if isinstance(record, dict) else enumerate(record):
        inner = edits(value) if isinstance(value, dict | list) else ()
        for path, other in [*(("", other) for other in [*other_values(name, value), None]), *inner]:
            edited = copy.copy(record)
            edited[name] = other
            yield f"{name} {path}", edited
        edited = copy.copy(record)
        del edited[name]
        yield f"{name} gone", edited


def passes_the_command(receipt):
    try:
        return not verify(receipt).differences
    except BlackjackError:
        return False


async def test_it_agrees_with_the_command_on_an_edit_of_every_field_under_every_rule(page):
    chance = random.Random(1)
    games = [Rules(), Rules.preset("european"), *each_rule(Rules.preset("casino")).values()]
    honest = [
        random_receipt(chance, 1, rules, 2 if n % 5 == 1 else 1) for n, rules in enumerate(games)
    ]
    paths, receipts = zip(*(edit for receipt in honest for edit in edits(receipt)), strict=True)
    on_the_page = await page.evaluate(
        """all => JSON.parse(all).map(receipt => {
            try { return [null, "secret"].includes(check(receipt).ending); }
            catch { return false; } })""",
        json.dumps(receipts),
    )
    by_the_command = list(map(passes_the_command, receipts))
    verdicts = zip(paths, on_the_page, by_the_command, strict=True)
    assert {path for path, passed, expected in verdicts if passed != expected} == set()
    assert 0 < sum(on_the_page) < len(receipts) / 2


async def test_a_changed_payout_is_red_and_a_changed_bet_is_shown_to_its_player(page):
    receipt = json.loads(RELEASED.read_text("utf-8"))
    seat = receipt["seats"][0]
    seat["payout"] = 0
    assert await paste_receipt(page, json.dumps(receipt)) == (RED, "✘ This hand does NOT check out")
    seat.update(bet=250, insurance=125, payout=375)
    seat["hands"][0]["stake"] = 250
    await page.fill("#receipt", json.dumps(receipt))
    await page.click("#read")
    await paste_code(page, COMMITMENT)
    shown = await page.inner_text("body")
    assert "Bet 2.50 · insurance 1.25 · 3.75 in all" in shown
    assert "Result You broke even · 3.75 paid back" in shown
    assert "Rules 6 decks · a natural pays 3:2" in shown
    assert "Are the bet, the result and the rules above" in shown


async def test_every_released_receipt_and_code_checks_out(page):
    kept = json.loads(RELEASED.with_name("code-1.json").read_text("utf-8"))
    receipts = [json.loads(file.read_text("utf-8")) for file in RELEASED.parent.glob("receipt-1-*")]
    committed = [(one, one["seats"][one["seat"]]["commitment"]) for one in receipts]
    assert len(committed) == 2
    for receipt, code in ((kept["receipt"], kept["code"]), *committed):
        await page.fill("#receipt", json.dumps(receipt))
        await page.click("#read")
        assert await paste_code(page, code) == (GREEN, "✔ This hand checks out")
        await page.click("#other-receipt")


@pytest.mark.parametrize("hosted", [False, True])
async def test_a_fair_hand_is_never_called_unfair(page, open_club, tmp_path, hosted):
    club = await open_club(verify_url=PAGE.as_uri() if hosted else "")
    kept = text(await club.slash(club.one, "fairness"))
    await club.slash(club.one, "fairness", phrase="</textarea> é")
    await club.slash(club.one, "blackjack", bet="1")
    await club.casino("reset", member=club.one)
    after_the_hand = text(await club.slash(club.one, "fairness"))
    checked = await check_newest(club, club.one)
    check_screen = text(checked)
    if hosted:
        url = re.search(r"\]\((.+?)\)", check_screen)[1]
    else:
        file = club.download(await club.press(club.one, checked, "Get verify.html"))
        (tmp_path / "verify.html").write_bytes(file)
        url = (tmp_path / "verify.html").as_uri()
    for_later_hands = text(await club.press(club.one, checked, "New code"))
    await page.goto(url)
    await page.click("#no-code")
    assert await ending(page) == (NEUTRAL, "The cards match the seed")
    unproven = {
        for_later_hands: "Your code is for other hands",
        after_the_hand: "Your code was copied after this hand",
        kept[:70]: "Your code is incomplete",
        check_screen: "Your code is incomplete",
    }
    for pasted, heading in unproven.items():
        assert await paste_code(page, pasted) == (NEUTRAL, heading)
    assert await paste_code(page, kept) == (GREEN, "✔ This hand checks out")
