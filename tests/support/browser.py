"""The demo as its own process, played in headless Chromium."""

import re
import signal
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import BOT, clean_environment

expect.set_options(timeout=30_000)


class Demo:
    def __init__(self, page, url):
        self.page, self.url = page, url

    @property
    def newest(self):
        return self.page.locator("#channel-message-list .channel-message").last

    def settle(self):
        self.page.wait_for_timeout(100)
        self.page.wait_for_function(
            "() => window.simcordPreview?.ready && !simcordPreview.pendingAction"
        )

    def pick(self, name):
        self.settle()
        self.page.locator("#channel-composer-input").click()
        self.page.keyboard.type(f"/{name}")
        self.page.get_by_role("option").filter(has_text=f"/{name}").first.click()

    def command(self, name):
        self.pick(name)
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

    def choose(self, menu, option):
        """Opens the newest message's menu that shows `menu`, and picks `option` from it."""
        self.newest.locator(".select-trigger").filter(has_text=menu).click()
        self.newest.get_by_role("option").filter(has_text=option).first.click()
        self.settle()

    def second_tab(self):
        page = self.page.context.new_page()
        page.goto(self.url)
        (tab := Demo(page, self.url)).settle()
        return tab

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
                match[0] for line in process.stdout if (match := re.search(r"http://127\S+", line))
            )
            browser = playwright.chromium.launch(executable_path=chromium)
            page = browser.new_context(viewport={"width": width, "height": height}).new_page()
            page.goto(url)
            yield Demo(page, url)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
