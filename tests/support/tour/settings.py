"""The rules and settings. It leaves a currency and a time zone for the ledger to show."""

from babel import Locale


async def screens(guide):
    club = guide.club
    yield "casino rules", await club.casino("rules")
    brazil = Locale.parse(club.locale, sep="-").territories["BR"]
    yield "casino settings: which zone", await club.casino("settings", time_zone=brazil)
    yield "casino settings", await club.casino("settings", currency="🪙", time_zone="Tokyo")
