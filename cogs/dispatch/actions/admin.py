"""The controls of the settings and of the ledger."""

from typing import ClassVar

from cogs.dispatch.actions.base import Expiring, entered
from db.ledger import Filter


class PickChannels(Expiring, name="channels"):
    ids: str = entered("")


class SetUp(Expiring, name="setup"):
    part: str
    picked: str = entered("")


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
