"""The buttons under a page of the ledger."""

from typing import ClassVar

from cogs.shared.actions import Expiring
from db.ledger import Filter


class OnLedger(Expiring):
    BY_ADMINS: ClassVar[bool] = False
    user_id: int

    @property
    def only(self) -> Filter:
        return Filter(self.user_id, self.BY_ADMINS)


class TurnLedger(OnLedger, name="ledger"):
    page: int


class TurnAdminsLedger(TurnLedger, name="admins-ledger"):
    BY_ADMINS = True


class DownloadLedger(OnLedger, name="ledger-csv"):
    part: int


class DownloadAdminsLedger(DownloadLedger, name="admins-ledger-csv"):
    BY_ADMINS = True
