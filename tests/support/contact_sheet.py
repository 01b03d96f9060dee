"""Every screen, through the demo, at phone and desktop width.

python -m tests.support.contact_sheet [FOLDER] [LOCALE] [NAME...]
"""

import asyncio
import io
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.async_api import async_playwright

from bot import demo
from bot.config import Config
from cogs.round.picture.art import font
from tests.support.club import Club
from tests.support.tour import every_screen

WIDTHS = {"phone": 390, "desktop": 900}
SHEET_WIDTH, SHEET_HEIGHT = 2000, 1900
_LOADED = """() => window.simcordPreview?.ready
    && simcordPreview.lastAction && !simcordPreview.pendingAction"""


class DemoClub(Club):
    def __init__(self, config, opened):
        super().__init__(config)
        self.bots, self.env, self.guild = [opened.bot], opened.environment, opened.guild
        self.channel, (self.one, self.two, self.three) = opened.channels[0], opened.members
        self.admin = self.one
        del self.env.backend.subscribers[0]  # the demo's own locales
        self.bot.services.servers_past_setup_offer.clear()  # the tour shows that offer
        self.give_locales()


async def photograph(locale, wanted):
    shots = {name: [] for name in WIDTHS}
    with TemporaryDirectory() as folder:
        config = Config(Path(folder) / "demo.db", backups_kept=0, clicks_per_minute=0)
        async with demo.opened(config) as opened, async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            pages = {}
            for name, width in WIDTHS.items():
                pages[name] = await browser.new_page(viewport={"width": width, "height": 1850})
                await pages[name].goto(opened.previews.urls[0])
                await pages[name].wait_for_function(_LOADED)
            async for title, message in every_screen(DemoClub(config, opened), locale):
                if not wanted or any(word in title for word in wanted):
                    for name, page in pages.items():
                        shots[name].append((title, await _shoot(page, message)))
    return shots


async def _shoot(page, message):
    for _ in range(2):
        await page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")
        if not _:
            await page.locator("#refresh").evaluate("button => button.click()")
            await page.wait_for_timeout(150)
    shown = page.locator(f'#channel-message-list [data-message-id="{message.id}"]').first
    return Image.open(io.BytesIO(await shown.screenshot()))


def sheets(shots):
    """Column by column, on as many sheets as it takes."""
    sheet, x, y = None, SHEET_WIDTH, 0
    for title, shot in shots:
        if y + shot.height + 24 > SHEET_HEIGHT:
            x, y = x + shot.width + 8, 0
        if x + shot.width > SHEET_WIDTH:
            yield from [sheet] if sheet else []
            sheet, x, y = Image.new("RGB", (SHEET_WIDTH, SHEET_HEIGHT), "#111"), 0, 0
        ImageDraw.Draw(sheet).text((x + 4, y + 4), title, "#fd6", font(13))
        sheet.paste(shot, (x, y + 22))
        y += shot.height + 24
    yield sheet


def main(folder="contact-sheet", locale="en-US", *wanted):
    Path(folder).mkdir(exist_ok=True)
    for name, shots in asyncio.run(photograph(locale, wanted)).items():
        for number, sheet in enumerate(sheets(shots), 1):
            sheet.save(path := Path(folder) / f"{name}-{number}.png")
            print(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
