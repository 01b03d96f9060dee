"""The ledger, as admins see it."""

from dataclasses import replace

from casino.admin.orders import LedgerPage
from cogs.dispatch import actions
from cogs.ui.language import N_, _, number
from cogs.ui.screen import Attachment, Button, Screen, aside, embed, pager, private
from cogs.ui.text import Money, plain, when, who
from db.ledger import Entry, Kind

PAGE = 10
_REASON_SHOWN = 80  # so that a full page fits an embed; the CSV has all of it
_KINDS: dict[str, str] = {
    Kind.START: N_("start"),
    Kind.STAKE: N_("stake"),
    Kind.PAYOUT: N_("payout"),
    Kind.DAILY: N_("daily"),
    Kind.RESTART: N_("restart"),
    Kind.GIVE: N_("give"),
    Kind.TAKE: N_("take"),
    Kind.RESET: N_("reset"),
    Kind.SEASON: N_("season"),
    Kind.IMPORT: N_("import"),
}


def page(at: actions.TurnLedger, found: LedgerPage) -> Screen:
    lines = [_line(entry, Money(found.settings.currency)) for entry in found.entries]
    turning = pager(at.page, found.more, lambda page: replace(at, page=page))
    csv = Button(_("Download CSV"), actions.DownloadLedger(at.owner, at.asked_at, at.user_id, 0))
    shown = embed(_("Ledger"), "\n".join(lines) or _("There are no entries."))
    return private(shown, (*turning, csv))


def _line(entry: Entry, money: Money) -> str:
    parts = [
        f"{when(entry.at)} {who(entry.name, entry.user_id)}",
        f"{_(_KINDS[entry.kind])} **{money.signed(entry.amount)}** → {money(entry.balance)}",
    ]
    if entry.admin_id:
        parts.append(_("by {admin}", admin=f"<@{entry.admin_id}>"))
    if reason := entry.reason:
        parts.append(
            plain(reason if len(reason) <= _REASON_SHOWN else f"{reason[:_REASON_SHOWN]}…")
        )
    return " · ".join(parts)


def download(got: actions.DownloadLedger, file: Attachment, rows: int, *, more: bool) -> Screen:
    screen = aside(_("Newest first, up to {rows} entries a file.", rows=number(rows)), file)
    older = Button(_("Download older"), replace(got, part=got.part + 1))
    return replace(screen, rows=((older,),)) if more else screen
