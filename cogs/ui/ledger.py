"""The ledger, as admins see it."""

from dataclasses import replace

from casino.admin.orders import LedgerPage
from cogs.dispatch import actions
from cogs.ui.language import N_, _, number
from cogs.ui.screen import Attachment, Button, Screen, aside, embed, pager, private
from cogs.ui.text import Money, dotted, plain, shortened, when, who
from db.ledger import Entry, Kind

PAGE = 10
_NAME_SHOWN, _REASON_SHOWN = 16, 50  # so that a full page fits an embed; the CSV has all of it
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
    Kind.FEE: N_("entry fee"),
    Kind.PRIZE: N_("prize"),
    Kind.ROLE: N_("role"),
    Kind.REFUND: N_("refund"),
}


def page(at: actions.TurnLedger, found: LedgerPage) -> Screen:
    lines = [_line(entry, Money(found.settings.currency)) for entry in found.entries]
    turning = pager(at.page, found.more, lambda page: replace(at, page=page))
    first = (at.owner, at.asked_at, at.user_id, 0)
    if at.BY_ADMINS:
        title, other = _("Admins' changes"), Button(_("All entries"), actions.TurnLedger(*first))
    else:
        title, other = _("Ledger"), Button(_("Admins' changes"), actions.TurnAdminsLedger(*first))
    csv = (actions.DownloadAdminsLedger if at.BY_ADMINS else actions.DownloadLedger)(*first)
    shown = embed(title, "\n".join(lines) or _("There are no entries."))
    return private(shown, turning, (other, Button(_("Download CSV"), csv)))


def _line(entry: Entry, money: Money) -> str:
    if entry.user_id:
        name = who(shortened(entry.name, _NAME_SHOWN), entry.user_id)
    else:
        name = _("Themselves") if entry.to_self else _("A former player")
    change = f"{name} **{money.signed(entry.amount)}** {_(_KINDS[entry.kind])}"
    by = _("by a former admin") if entry.by_a_former_admin else None
    if entry.admin_id:
        by = _(
            "by {admin}", admin=who(shortened(entry.admin_name or "", _NAME_SHOWN), entry.admin_id)
        )
    reason = plain(shortened(entry.reason, _REASON_SHOWN)) if entry.reason else None
    left = "" if entry.balance is None else f" → {money(entry.balance)}"
    return dotted(change + left, by, reason, when(entry.at))


def download(got: actions.DownloadLedger, file: Attachment, rows: int, *, more: bool) -> Screen:
    screen = aside(_("Newest first, up to {rows} entries a file.", rows=number(rows)), file)
    older = Button(_("Download older"), replace(got, part=got.part + 1))
    return replace(screen, rows=((older,),)) if more else screen
