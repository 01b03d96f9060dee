"""What each button, menu and form asks for.

Controls are stateless: an id is an action's name and its fields, such as `move:81:2:hit`.
Old messages keep their ids for good, so neither a name nor its fields may ever change.
"""

from cogs.dispatch.actions.admin import *
from cogs.dispatch.actions.base import *
from cogs.dispatch.actions.events import *
from cogs.dispatch.actions.fairness import *
from cogs.dispatch.actions.hosting import *
from cogs.dispatch.actions.play import *
from cogs.dispatch.actions.players import *
