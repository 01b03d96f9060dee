"""What goes wrong on the way to Discord is put into words."""

import ssl
import subprocess

import pytest
from aiohttp import web


@pytest.mark.parametrize(("status", "advice"), [(429, "Wait an hour"), (403, "Cloudflare")])
async def test_a_page_from_cloudflare_is_put_into_words(discord, run_bot, status, advice):
    page = "<!doctype html>\n<title>Access denied</title>"
    discord.front = lambda request: web.Response(text=page, content_type="text/html", status=status)
    (message,) = (await run_bot()).stderr.splitlines()
    assert advice in message and "<" not in message and "Install" not in message


async def test_an_untrusted_certificate_is_named(run_bot, need, tmp_path):
    making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run([need("openssl"), *making.split()], cwd=tmp_path, check=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    runner = web.AppRunner(web.Application())
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    done = await run_bot(STAND_IN_PORT=runner.addresses[0][1], STAND_IN_SCHEME="https")
    await runner.cleanup()
    assert "Install Certificates.command" in done.stderr
