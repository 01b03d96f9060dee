"""The rules and settings. It leaves a currency and a time zone for the ledger to show."""


async def screens(guide):
    club = guide.club
    yield "casino rules", await club.casino("rules")
    yield "casino settings: which zone", await club.casino("settings", time_zone="USA")
    yield "casino settings", await club.casino("settings", currency="🪙", time_zone="Tokyo")
