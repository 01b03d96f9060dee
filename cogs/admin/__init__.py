"""`/casino`, the admins' command."""

from cogs.admin.balances import ImportsCog
from cogs.admin.events import RewardsCog, TournamentAdminCog
from cogs.admin.house import HouseRulesCog, SeasonsCog, SettingsCog, SetupCog
from cogs.admin.members import BansCog, LedgerCog
from cogs.admin.offers import RoleOffersCog
from cogs.dispatch.cog import CasinoBot


async def setup(bot: CasinoBot) -> None:
    house = (HouseRulesCog, SettingsCog, SetupCog, SeasonsCog)
    roles = (RoleOffersCog, RewardsCog, TournamentAdminCog)
    for cog in (*house, *roles, LedgerCog, BansCog, ImportsCog):
        await bot.add_cog(cog(bot))
