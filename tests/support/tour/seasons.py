"""Ending a season."""


async def screens(guide):
    club, press = guide.club, guide.press
    yield "season", (asked := await club.casino("season"))
    yield "season begun", await press(asked, "season")
    yield "season's podium", club.posted(-1)
