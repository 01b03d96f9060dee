"""The admins' orders, and the ledger."""


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "give", await club.casino("give", member=club.two, amount="50", reason="🎉")
    yield "take", await club.casino("take", member=club.two, amount="5")
    yield "reset", await club.casino("reset", member=me, amount="100")
    yield "ledger", (ledger := await club.casino("ledger"))
    yield "ledger: admins", await press(ledger, "admins-ledger")
    yield "ledger: file", await press(ledger, "admins-ledger-csv")
    await club.casino("settings", currency="$", time_zone="UTC")
