"""The page that checks a receipt, in Chromium."""

import json
import random
import re
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from blackjack import Rules, fairness
from blackjack.receipt import Proof, write_receipt
from blackjack.rules import PRESETS, for_seats
from blackjack.view import view
from casino.play.rounds import replay
from tests.support.club import controls, fields

PAGE = Path(__file__).parents[2] / "cogs/ui/verify.html"
RELEASED = Path(__file__).parents[1] / "fixtures/receipt-1.json"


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


async def test_the_test_vector_the_released_receipt_and_forged_ones(page):
    dealt = await page.evaluate(
        """() => { const seed = [...Array(32).keys()];
        const draw = shoe(sha256(handKey(seed, "lucky", 0)), 6);
        return [toHex(sha256(seed)).slice(0, 12), ...Array.from({length: 8}, draw)].join(" "); }"""
    )
    assert dealt == "630dcd2966c4 7♥ 5♦ 5♣ 4♣ 3♣ 10♠ Q♦ 5♦"
    receipt = json.loads(RELEASED.read_text("utf-8"))
    await page.set_input_files("#file", RELEASED)
    await page.get_by_text("One step is left").wait_for()
    for kept, verdict in (
        ("00" * 32, "NOT"),
        (receipt["seats"][0]["commitment"], "hand checks out"),
    ):
        await page.fill("#kept", kept)
        assert verdict in await page.inner_text("#verdict")
    forgeries = {
        "dealer": "A♣ 9♥",
        "server_seed": "11" * 32,
        "phrase": "<b>",
        "counter": 1,
        "moves": ["insure", "hit"],
    }
    for name, value in forgeries.items():
        await page.fill("#receipt", json.dumps(receipt | {name: value}))
        assert "NOT" in await page.inner_text("#verdict"), name


async def test_it_agrees_with_the_engine_on_random_rounds(page):
    chance, receipts = random.Random(1), []
    loose = [Rules.preset("casino").change(hit_soft_17=True, **more) for more in LOOSE]
    for counter in range(1500):
        seats = chance.choice([1, 3, 7])
        rules = for_seats(chance.choice([*PRESETS.values(), *loose]), seats)
        seeds, phrase = [chance.randbytes(32) for _ in range(seats)], "é♠" * (counter % 40)
        keys = [fairness.hand_key(seed, phrase, counter) for seed in seeds]
        state = replay(rules, keys, [100] * seats)
        while legal := state.legal_moves:
            state = state.play("split" if "split" in legal else chance.choice(legal))
        proofs = list(zip(map(fairness.commitment, seeds), keys, strict=True))
        receipts.append(
            write_receipt(
                "1", view(state), state.moves, proofs, Proof(0, phrase, counter, seeds[0])
            )
        )
    failing = "all => JSON.parse(all).filter(one => check(one).findings.some(f => f[0] === false))"
    assert await page.evaluate(failing, json.dumps(receipts)) == []


LOOSE = [
    {},
    {"resplit_aces": True},
    {"resplit_aces": True, "hit_split_aces": True, "double_on": "10-11"},
    {"hole_card": False, "natural": "2:1"},
]


@pytest.mark.parametrize("hosted", [False, True])
async def test_from_a_lost_hand_to_a_finished_check(page, open_club, tmp_path, hosted):
    club = await open_club(verify_url=PAGE.as_uri() if hosted else "")
    await club.slash(club.one, "fairness", phrase="</textarea> é")
    kept = fields(await club.slash(club.one, "fairness"))["Commitment"]
    await club.slash(club.one, "blackjack", bet="1")
    await club.casino("reset", member=club.one)
    game = await club.slash(club.one, "history")
    await club.one.select(game, [controls(game)[0]["options"][0]["value"]])
    checked = await club.press(club.one, game, "Check")
    if hosted:
        url = re.search(r"\]\((.+?)\)", checked.embeds[0].description)[1]
    else:
        (tmp_path / "verify.html").write_bytes(club.download(checked))
        url = (tmp_path / "verify.html").as_uri()
    await page.goto("about:blank")
    await page.goto(url)
    await page.fill("#kept", kept)
    assert "This hand checks out" in await page.inner_text("#verdict")
