"""The messages, roles and files that the stand-in passes to and from the bot."""

from dataclasses import dataclass

from tests.support.gateway import BOT
from tests.support.told import first_words, labelled

LONG_AGO = "2026-01-01T00:00:00+00:00"


class Upload(int):
    """The id of a file that a user attached to a command."""


class Role(int):
    def payload(self, position=1, permissions=0):
        colours = {"primary_color": 0, "secondary_color": None, "tertiary_color": None}
        return {
            "id": str(self),
            "name": f"role{self}",
            "permissions": str(permissions),
            "position": position,
            "colors": colours,
        }


@dataclass
class Message:
    id: int
    guild: int
    body: dict

    @property
    def embed(self):
        return (self.body.get("embeds") or [{}])[0]

    @property
    def fields(self):
        return {one["name"]: one["value"] for one in self.embed.get("fields", ())} | labelled(
            self.embed.get("description") or ""
        )

    @property
    def buttons(self):
        rows = self.body.get("components") or ()
        every = (one for row in rows for one in row["components"] if not one.get("disabled"))
        return {first_words(one.get("label", "")): one["custom_id"] for one in every}

    @property
    def content(self):
        return self.body.get("content") or ""

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.guild + 1),
            "author": BOT,
            "type": 0,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "content": self.content,
            "flags": self.body.get("flags", 0),
            **{name: self.body.get(name) or [] for name in ("embeds", "components")},
        }
