"""The bank's HTTP API, on a loopback port."""

import asyncio
import csv
import io
import json
from decimal import Decimal
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from bot import api
from casino import entry
from db import casinos, files
from tests.support.programs import free_port

TOKEN = "t0ken-" * 6


@pytest.fixture
async def http(club):
    """Its clock gains a second with each call, unless a test sets `step` to 0."""
    clock = SimpleNamespace(now=1000.25, step=1)

    def tick():
        clock.now += clock.step
        return clock.now

    app = web.Application()
    app.add_subapp(api.PREFIX, api.application(club.bot, TOKEN, tick))
    async with TestClient(TestServer(app)) as client:

        async def call(method, path=None, body=None, key=None, token=TOKEN):
            headers = {"Authorization": token, "Idempotency-Key": key}
            response = await client.request(
                method,
                api.PREFIX + (path or f"/guilds/{club.guild.id}/users/{club.one.id}"),
                data=json.dumps(body) if isinstance(body, dict) else body,
                headers={name: value for name, value in headers.items() if value is not None},
            )
            call.headers = response.headers
            return response.status, json.loads(await response.text(), parse_float=Decimal)

        call.clock = clock
        yield call


def paid(club):
    return [cents for (cents,) in club.rows("SELECT amount FROM ledger WHERE kind = 'payment'")]


async def test_a_balance_is_read_added_to_and_set_to_the_cent(club, http):
    user = {"user_id": str(club.one.id), "cash": 500, "bank": 0, "total": 500}
    assert await http("GET", body={}) == (200, user | {"rank": "1"})
    for method, body, cash in (
        ("PATCH", {"cash": 0.29, "bank": 0}, "500.29"),
        ("PATCH", {"cash": "-1.10", "reason": None}, "499.19"),
        ("PATCH", b'\xef\xbb\xbf{"cash": 1e2}', "599.19"),
        ("PUT", {"bank": 0}, "599.19"),
        ("PUT", b'{"cash": 999999999999.99}', "999999999999.99"),
        ("PUT", {"cash": 19.99}, "19.99"),
    ):
        now = {"cash": Decimal(cash), "total": Decimal(cash)}
        assert await http(method, body=body) == (200, user | now)
    assert await club.balance() == "$19.99"


async def test_a_key_gives_the_first_answer_again_and_refuses_another_body(club, http):
    body = {"cash": 10, "reason": "work"}
    first, *others = await asyncio.gather(*(http("PATCH", None, body, "k") for _ in range(5)))
    assert others == [first] * 4
    await http("PATCH", body=body)
    await http("PATCH", body=body)
    assert await http("PATCH", None, body, "k") == first
    for method, change in (("PUT", {}), ("PATCH", {"cash": 11}), ("PATCH", {"reason": "crime"})):
        assert (await http(method, None, body | change, "k"))[0] == 409
    bank = club.bot.get_cog("BlackjackBank")
    assert await bank.adjust(club.guild.id, club.one.id, 1000, key="k", reason="work") == 51_000
    assert paid(club) == [1000] * 3


async def test_a_retry_does_not_set_a_balance_again(club, http):
    first = await http("PUT", None, {"cash": 500}, "k")
    await club.slash(club.one, "daily")
    assert await http("PUT", None, {"cash": 500}, "k") == first
    assert await club.balance() == "$600"


async def test_each_bad_body_is_refused_with_its_cause(club, http):
    for cause, bodies in {
        "not valid JSON": [b"", b"{cash: 1}", b"\xff", b'{"cash": 1e99999999999999999999}'],
        "JSON": [b"[" * 4000],
        "JSON object": [b"[]", b"5", {"amount": 5}],
        "finite": [b'{"cash": Infinity}', b'{"cash": NaN}']
        + [{"cash": bad} for bad in ("Infinity", "-Infinity", "sNaN", "1,5", "", True, [1])],
        "missing or null": [{}, {"reason": "A hat"}, {"cash": None}, {"cash": None, "bank": 0}],
        "fraction of a cent": [{"cash": 0.1 + 0.2}, {"cash": "0.001"}, b'{"cash": 1e-999999999}'],
        "may pass": [{"cash": 10**12}, {"cash": -(10**400)}, b'{"cash": 1e999999999}'],
        "overdraw the bankroll, which has 500.00": [{"cash": -500.01}],
        "no bank": [{"cash": -5, "bank": 5}],
        "reason must be": [{"cash": 1, "reason": bad} for bad in (5, "r" * 201, "\ud83d", ["r"])],
    }.items():
        for body in bodies:
            status, answer = await http("PATCH", body=body)
            assert (status, answer["error"]) == (400, "400: Bad Request"), body
            assert cause in answer["message"], body
    assert (await http("PUT", body={"cash": -1}))[0] == 400
    for key in ("", "k" * 256):
        assert "key must be" in (await http("PATCH", None, {"cash": 1}, key))[1]["message"]
    status, answer = await http("PATCH", body=b'{"cash": 1}' + b" " * api.MAX_BODY_BYTES)
    assert (status, answer["message"]) == (413, "The body may have at most 4,096 bytes.")
    assert club.rows("SELECT * FROM bankrolls") == []


async def test_only_the_token_and_the_bots_own_servers_are_let_in(club, http):
    for token in (None, "", TOKEN[:-1], TOKEN + "x", f"Bearer {TOKEN}", "é" * 36):
        assert (await http("PATCH", body={"cash": 1}, token=token))[0] == 401
    assert (await http("GET", "/nothing", token=None))[0] == 401
    for guild in (0, club.guild.id + 1, 10**19):
        for path in ("/guilds/{}", "/guilds/{}/users", "/guilds/{}/users/5"):
            assert (await http("GET", path.format(guild)))[0] == 404
        assert (await http("GET", f"/applications/@me/guilds/{guild}"))[0] == 404
        assert (await http("PUT", f"/guilds/{guild}/users/5", {"cash": 1}))[0] == 404
    for user in (0, -1, "me", 2**63, "9" * 5000):
        for method in ("GET", "PUT"):
            assert (await http(method, f"/guilds/{club.guild.id}/users/{user}", {}))[0] == 400
    assert (await http("GET", f"/guilds/{club.guild.id}/items"))[0] == 404
    assert (await http("DELETE"))[0] == 405
    assert club.rows("SELECT * FROM bankrolls") == []


async def test_a_server_is_described_and_listed_richest_first(club, http):
    server = f"/guilds/{club.guild.id}"
    assert await http("GET", f"/applications/@me{server}") == (200, {"permissions": 1})
    _, described = await http("GET", server)
    assert (described["id"], described["symbol"]) == (str(club.guild.id), "$")
    for user, cash in ((11, 5), (12, 900), (13, 5)):
        await http("PUT", f"{server}/users/{user}", {"cash": cash})
    _, users = await http("GET", f"{server}/users?sort=cash")
    assert [user["user_id"] for user in users] == ["12", "11", "13"]
    assert users == [(await http("GET", f"{server}/users/{one['user_id']}"))[1] for one in users]
    assert (await http("GET", f"{server}/users?limit=1&offset=1"))[1] == users[1:2]
    last = {"users": users[2:], "page": 2, "total_pages": 2}
    assert (await http("GET", f"{server}/users?limit=2&page=2"))[1] == last
    most = 2**31 - 1
    assert (await http("GET", f"{server}/users?limit={most}&page={most}"))[1]["users"] == []
    for query in ("sort=name", "limit=0", "page=0", "offset=-1", "limit=x", f"page={2**63}"):
        assert (await http("GET", f"{server}/users?{query}"))[0] == 400


async def test_a_long_list_is_never_cut_short_unnoticed(club, http):
    with files.opened(club.config.db, writing=True) as tx:
        for user in range(1, api.MAX_LISTED + 2):
            entry.bankroll_of(tx, casinos.load(tx, club.guild.id), user, "")
    users = f"/guilds/{club.guild.id}/users"
    assert "page by page" in (await http("GET", users))[1]["message"]
    _, first = await http("GET", f"{users}?page=1")
    assert (len(first["users"]), first["total_pages"]) == (api.MAX_LISTED, 2)


async def test_a_flood_is_refused_until_the_next_second_and_strangers_do_not_count(club, http):
    http.clock.step = 0
    await asyncio.gather(*(http("PATCH", body={"cash": 1}, token="wrong") for _ in range(30)))
    answers = await asyncio.gather(*(http("PATCH", body={"cash": 1}) for _ in range(40)))
    assert sorted(status for status, _ in answers) == [200] * 25 + [429] * 15
    assert (await http("PATCH", body={"cash": 1}))[1]["retry_after"] == 750
    assert http.headers["X-RateLimit-Remaining"] == "0"
    assert http.headers["X-RateLimit-Reset"] == "1001000"
    assert (await http("GET"))[1]["cash"] == 525
    http.clock.now += 0.75
    assert (await http("PATCH", body={"cash": 1}))[1]["cash"] == 526


async def test_a_reason_stays_text_in_the_ledgers_file(club, http):
    await http("PATCH", body={"cash": 1, "reason": "=1+1'); DROP TABLE ledger;\n\0--"})
    page = await club.casino("ledger")
    saved = club.download(await club.press(club.admin, page, "Download CSV"))
    newest = next(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))
    assert newest["kind"] == "payment"
    assert newest["reason"].startswith("'=1+1'); DROP TABLE ledger;")


@pytest.mark.parametrize(("api_token", "status"), [("", 404), (TOKEN, 200)])
async def test_the_port_has_the_api_only_with_a_token(open_club, api_token, status):
    club = await open_club(http_port=(port := free_port()), api_token=api_token)
    url = f"http://127.0.0.1:{port}/api/v1/guilds/{club.guild.id}/users/5"
    async with aiohttp.request("GET", url, headers={"Authorization": api_token}) as response:
        assert response.status == status


async def test_a_token_that_was_pasted_with_a_stray_character_is_not_logged(open_club, caplog):
    caplog.set_level("DEBUG")
    await open_club(http_port=(port := free_port()), api_token=TOKEN)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET /api/v1/guilds/5 HTTP/1.1\r\nAuthorization: {TOKEN}\r\r\n\r\n".encode())
    assert b" 400 " in await reader.read()
    writer.close()
    assert TOKEN not in caplog.text
