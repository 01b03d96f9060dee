"""What an admin's order changed, and the pages of the ledger."""

from dataclasses import replace

from casino import Refusal
from casino.ledger import Change, LedgerPage, OverCeiling, TooLittleToTake
from cogs.ledger import actions
from cogs.shared.language import N_, _, number
from cogs.shared.refusals import explains
from cogs.shared.screen import Attachment, Button, Screen, aside, embed, pager, private
from cogs.shared.text import Money, blocks, bold, dotted, lines, plain, shortened, when, who
from db.ledger import Entry, Kind

PAGE = 8
_NAME_SHOWN, _REASON_SHOWN = 16, 50  # so that a full page fits an embed; the CSV has all of it
_KINDS: dict[str, str] = {
    Kind.START: N_("starting bankroll"),
    Kind.STAKE: N_("stake"),
    Kind.PAYOUT: N_("payout"),
    Kind.DAILY: N_("daily bonus"),
    Kind.RESTART: N_("restart"),
    Kind.GIVE: N_("given"),
    Kind.TAKE: N_("taken"),
    Kind.RESET: N_("reset"),
    Kind.SEASON: N_("new season"),
    Kind.IMPORT: N_("import"),
    Kind.FEE: N_("entry fee"),
    Kind.PRIZE: N_("prize"),
    Kind.ROLE: N_("role bought"),
    Kind.REFUND: N_("refund"),
    Kind.PAYMENT: N_("another bot"),
    Kind.GIFT: N_("gift"),
}


def changed(change: Change) -> Screen:
    money = Money(change.settings.currency)
    text = _(
        "**{name}** now has {balance} ({change}).",
        name=plain(change.name),
        balance=money(change.balance),
        change=money.signed(change.amount),
    )
    staked = _(
        "Another {stake} is on the table: `/casino reset` reaches that.",
        stake=money(change.on_table),
    )
    return aside(lines(text, staked if change.on_table else None))


def page(at: actions.TurnLedger, ledger: LedgerPage) -> Screen:
    entries = [_block(entry, Money(ledger.settings.currency)) for entry in ledger.entries]
    turning = pager(at.page, ledger.more, lambda page: replace(at, page=page))
    first = (at.owner, at.asked_at, at.user_id, 0)
    if at.BY_ADMINS:
        title, other = _("Admins' changes"), Button(_("All entries"), actions.TurnLedger(*first))
    else:
        title, other = _("Ledger"), Button(_("Admins' changes"), actions.TurnAdminsLedger(*first))
    csv = (actions.DownloadAdminsLedger if at.BY_ADMINS else actions.DownloadLedger)(*first)
    shown = embed(title, blocks(*entries) or _("There are no entries."))
    return private(shown, turning, (other, Button(_("Download CSV"), csv)))


def _block(entry: Entry, money: Money) -> str:
    """Shows one entry on a few short lines: whose it is and when, the change, and who made it."""
    change = dotted(bold(money.signed(entry.amount)), _(_KINDS[entry.kind]))
    left = None if entry.balance is None else _("Bankroll {amount}", amount=money(entry.balance))
    reason = f"> {plain(shortened(entry.reason, _REASON_SHOWN))}" if entry.reason else None
    return lines(
        dotted(bold(_player(entry)), when(entry.at)), dotted(change, _source(entry)), left, reason
    )


def _player(entry: Entry) -> str:
    if entry.user_id:
        return who(shortened(entry.name, _NAME_SHOWN), entry.user_id)
    return _("Themselves") if entry.to_self else _("A former player")


def _source(entry: Entry) -> str | None:
    if entry.other_id:
        name = who(shortened(entry.other_name or "", _NAME_SHOWN), entry.other_id)
        return _("to {name}", name=name) if entry.amount < 0 else _("from {name}", name=name)
    if entry.admin_id:
        name = who(shortened(entry.admin_name or "", _NAME_SHOWN), entry.admin_id)
        return _("by {admin}", admin=name)
    return _("by a former admin") if entry.by_a_former_admin else None


def download(asked: actions.DownloadLedger, file: Attachment, rows: int, *, more: bool) -> Screen:
    screen = aside(_("Newest first, up to {rows} entries a file.", rows=number(rows)), file)
    older = Button(_("Download older"), replace(asked, part=asked.part + 1))
    return replace(screen, rows=((older,),)) if more else screen


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case TooLittleToTake(balance, 0, currency):
            return _("They have only {balance}; `all` takes it.", balance=Money(currency)(balance))
        case TooLittleToTake(balance, on_table, currency):
            return _(
                "They have only {balance}; `all` takes it. "
                "Another {stake} is on the table: `/casino reset` reaches that.",
                balance=Money(currency)(balance),
                stake=Money(currency)(on_table),
            )
        case OverCeiling(ceiling=ceiling, currency=currency):
            return _("That would take the bankroll past {most}.", most=Money(currency)(ceiling))
    return None
