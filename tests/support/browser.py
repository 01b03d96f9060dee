"""The demo as its own process, played in headless Chromium."""

import re
import signal
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import BOT, clean_environment

expect.set_options(timeout=30_000)


class Demo:
    def __init__(self, page):
        self.page = page

    @property
    def newest(self):
        return self.page.locator("#channel-message-list .channel-message").last

    def settle(self):
        self.page.wait_for_timeout(100)
        self.page.wait_for_function(
            "() => window.simcordPreview?.ready && !simcordPreview.pendingAction"
        )

    def command(self, name):
        self.settle()
        self.page.locator("#channel-composer-input").click()
        self.page.keyboard.type(f"/{name}")
        self.page.get_by_role("option").filter(has_text=f"/{name}").first.click()
        self.page.locator("#send-message").click()
        self.settle()

    def offers(self, label):
        return self._button(label).count() > 0

    def press(self, label):
        self._button(label).click()
        self.settle()

    def type_bet(self, label, bet):
        self.press(label)
        modal = self.page.locator("#modal-root")
        modal.get_by_role("textbox").fill(bet)
        modal.get_by_role("button", name="Submit").click()
        self.settle()

    def switch_to(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.settle()

    def _button(self, label):
        return self.newest.get_by_role("button", name=re.compile(f"^{label}( [·$].*)?$"))


@contextmanager
def demo(chromium, folder, width=1000, height=900, **settings):
    command, environment = (*BOT, "--or-demo"), clean_environment(**settings)
    with (
        subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        ) as process,
        sync_playwright() as playwright,
    ):
        try:
            url = next(
                found[0] for line in process.stdout if (found := re.search(r"http://127\S+", line))
            )
            browser = playwright.chromium.launch(executable_path=chromium)
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(url)
            yield Demo(page)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
