"""What Discord's command menu says about each command and option."""

from cogs.ui.commands.admin import *
from cogs.ui.commands.base import *
from cogs.ui.commands.hosting import *
from cogs.ui.commands.players import *
