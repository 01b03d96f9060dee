"""A page of the ledger."""

from collections.abc import Sequence

from discord import Embed

from cogs.ui.screen import card
from cogs.ui.text import plain, when, who
from db.casinos import Settings
from db.ledger import Entry

PAGE = 10
_REASON_SHOWN = 80  # so that a full page fits an embed; the CSV has all of it


def page(entries: Sequence[Entry], settings: Settings) -> Embed:
    lines = [_line(entry, settings) for entry in entries]
    return card("Ledger", "\n".join(lines) or "There are no entries.")


def _line(entry: Entry, settings: Settings) -> str:
    line = (
        f"{when(entry.at)} {who(entry.name, entry.user_id)} · {entry.kind} "
        f"**{settings.signed(entry.amount)}** → {settings.money(entry.balance)}"
    )
    if entry.admin_id:
        line += f" · by <@{entry.admin_id}>"
    if entry.reason:
        line += (
            f" · {plain(entry.reason[:_REASON_SHOWN])}{'…' * (len(entry.reason) > _REASON_SHOWN)}"
        )
    return line
