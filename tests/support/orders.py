"""An admin's order, as the use cases take it."""

from blackjack.money import decimal
from casino import ledger
from db.ledger import Admin

ADMIN = Admin(99, "admin")


def order(floor, use_case, cents, user=1):
    amount = decimal(cents) if isinstance(cents, int) else cents
    return floor(use_case, ledger.Order(floor.guild, ADMIN, user, f"p{user}", amount, "why"))
