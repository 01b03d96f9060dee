"""The screens that import and export a server's balances."""

import re
from collections.abc import Mapping

from casino import Refusal
from casino.imports import Import, Preview, uploads
from casino.imports.uploads import UploadPreview
from cogs import confirm
from cogs.shared.actions import Expiring, entered
from cogs.shared.language import _, ngettext, number
from cogs.shared.refusals import explains
from cogs.shared.screen import QUIET, Attachment, Button, Menu, Screen, aside, embed, private
from cogs.shared.text import (
    Money,
    blocks,
    bold,
    date,
    labelled,
    lines,
    one_line,
    plain,
    shortened,
    who,
)


class ConfirmImport(Expiring, name="import"):
    file_id: int


class PickColumns(Expiring, name="import_columns"):
    file_id: int
    places: str = entered("")


def ask_column(action: PickColumns, choices: Mapping[str, list[str]]) -> Screen:
    options = tuple((shortened(name, 100), str(place)) for place, name in enumerate(choices))
    values = {str(place): " · ".join(some) for place, some in enumerate(choices.values()) if some}
    menu = Menu(_("Pick a column"), action, options, any_number=True, descriptions=values)
    text = _("Pick several to add them up, such as a wallet and a bank. A preview comes next.")
    cancel = Button(_("Cancel"), confirm.Cancel(action.owner))
    return private(embed(_("Which column is the balance?"), text, QUIET), (menu,), (cancel,))


def ask_import(
    action: ConfirmImport,
    checked: UploadPreview,
    names: Mapping[int, str],
    currency: str,
    *,
    add: bool,
) -> Screen:
    preview, money = checked.preview, Money(currency)
    if add:
        title = ngettext("Add to {n} balance?", "Add to {n} balances?", preview.players)
    else:
        title = ngettext("Replace {n} balance?", "Replace {n} balances?", preview.players)
    columns = shortened(one_line(" + ".join(checked.columns)), 200).replace("`", "'")
    totals = lines(
        labelled(_("Read from"), f"`{columns}`"),
        labelled(_("Change in all"), money.signed(preview.change)),
        labelled(_("New players"), number(preview.new_players)),
        _("New players also get the starting bankroll.") if add and preview.new_players else None,
        _("Open hands are played as Stay first.") if preview.has_open_hands else None,
        _("The file then replaces their results.") if preview.has_open_hands and not add else None,
    )
    text = blocks(_warnings(checked, add=add), totals, _largest(preview, names, money))
    return confirm.ask(title, text, action)


def _warnings(checked: UploadPreview, *, add: bool) -> str:
    warnings = []
    if add and (earlier := checked.preview.imported_at):
        warning = _("This file was already imported on {date}. Adding it pays everyone again.")
        warnings.append(warning.format(date=date(earlier)))
    if short := checked.short_ids:
        warning = _("Ids such as {id} are too short to be Discord's. Nobody gets those balances.")
        warnings.append(warning.format(id=short[0]))
    if checked.pages > 1:
        warning = _("This is one page of {pages}. Import the others too.")
        warnings.append(warning.format(pages=number(checked.pages)))
    if clamped := checked.clamped:
        warnings.append(
            ngettext(
                "{n} amount is brought into range.", "{n} amounts are brought into range.", clamped
            )
        )
    return lines(*(f"⚠️ {warning}" for warning in warnings))


def _largest(preview: Preview, names: Mapping[int, str], money: Money) -> str:
    changes = [
        f"{who(names.get(user_id, name), user_id)}\n{money(before)} → {bold(money(after))}"
        for user_id, name, before, after in preview.largest
    ]
    if changes:
        return lines(bold(_("Largest changes")), *changes)
    return "" if preview.has_open_hands else _("No balance would change.")


def imported(begun: Import, *, finished: bool) -> Screen:
    if not finished:
        text = _("Balances are still being changed. The casino opens when that is done.")
        return confirm.done(_("The import is saved"), text)
    title = ngettext("Imported {n} balance", "Imported {n} balances", begun.players)
    return confirm.done(title, _("`/casino ledger` lists each change."))


def exported(file: Attachment, count: int, *, fits: bool) -> Screen:
    if not count:
        return aside(_("Nobody has a bankroll in this server yet."))
    text = lines(
        ngettext("This file has {n} balance.", "This file has {n} balances.", count),
        _("`/casino import` reads it back.")
        if fits
        else _("It is too large for `/casino import`, but the host can import it."),
        _("Do not save it from a spreadsheet, which would round the ids."),
    )
    return aside(text, file)


_CAUSES_SHOWN = 5


def _quoted(cause: str) -> str:
    """Puts the first few of the reader's lines in a quote, with its flags as Discord's options."""
    causes = [line for line in cause.splitlines() if not line.startswith("Nothing")]
    shown = (plain(shortened(line, 220)) for line in causes[:_CAUSES_SHOWN])
    quoted = (re.sub(r"\\?--(key|clamp)", r"`\1`", f"> {line}") for line in shown)
    return shortened(lines(*quoted, "> …" if causes[_CAUSES_SHOWN:] else None), 1800)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case uploads.UnreadableFile(cause):
            return lines(_("That file cannot be read, so nothing was imported."), _quoted(cause))
        case uploads.FileTooLarge(mebibytes, balances):
            return _(
                "A file may have up to {size} MiB and {balances} balances. Split it, or ask the "
                "host to import it.",
                size=number(mebibytes),
                balances=number(balances),
            )
        case uploads.ColumnUnclear():
            return _("Which column is the balance?")
        case uploads.ColumnAlreadyPicked():
            return _("You had already picked a column. To pick another, send the file again.")
        case uploads.ImportedMeanwhile():
            return _(
                "This file was imported after this preview, so it was not added again. "
                "To pay everyone again, send it once more."
            )
        case uploads.UploadForgotten():
            return _("The bot does not have that file, so nothing was imported. Send it again.")
    return None
