"""Past hands, and checking one."""

from tests.support.club import controls


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "history", (page := await club.slash(me, "history"))
    newest = controls(page)[0]["options"][0]["value"]
    yield "past hand", await press(page, "past-hand", values=[newest])
    yield "fairness", await club.slash(me, "fairness")
    yield "check", (checked := await press(page, "check"))
    yield "check: page", await press(checked, "check-page")
    yield "check: receipt", await press(checked, "receipt")
    yield "fairness: new code", (code := await press(checked, "new-code"))
    yield "fairness: explained", await press(code, "fairness-explained")
    yield "fairness: phrase", await club.slash(me, "fairness", phrase="*lucky* 🍀")
