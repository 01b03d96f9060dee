"""The buttons and menus of the shop."""

from cogs.shared.actions import Expiring, Owned, entered


class PickRole(Owned, name="shop"):
    role_id: int = entered(0)


class BuyRole(Expiring, name="buy"):
    role_id: int
    price: int
    days: int


class ExtendRole(BuyRole, name="extend"): ...


class ShowShop(Owned, name="shop-again"): ...


class SetRestartWait(Expiring, name="restart-wait"):
    minutes: int


class OfferRole(Expiring, name="offer"):
    question_id: int
