"""Why the house said no. Raising a refusal rolls the transaction back.

`cogs/ui/errors/` has a module of the same name as each one here, which puts them into words.
"""

from casino.refusals.admin import *
from casino.refusals.base import *
from casino.refusals.controls import *
from casino.refusals.events import *
from casino.refusals.fairness import *
from casino.refusals.hosting import *
from casino.refusals.play import *
from casino.refusals.players import *
