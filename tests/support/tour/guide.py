"""Who walks the tour. Controls are found by their ids, so it works in any language."""

from tests.support.club import controls


class Guide:
    def __init__(self, club, pictures):
        self.club, self.me, self.pictures = club, club.admin, pictures

    async def press(self, message, *words, who=None, **extra):
        control = next(
            one
            for one in controls(message)
            if all(word in one["custom_id"].removeprefix("bj21.").split(":") for word in words)
        )
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **extra}
        return (await self.club.together(self.club.send(who or self.me, 3, data, message)))[0]
