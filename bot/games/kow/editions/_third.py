"""The 3rd edition."""

from bot.games.kow._pieces import TerrainKind, UnitType
from bot.games.kow.editions._edition import Edition

THIRD = Edition(
    spellings="3e, 3, 3rd, 3rd edition, 3rd ed, third edition, v3",
    units={
        UnitType.INFANTRY: 2,
        UnitType.HEAVY_INFANTRY: 2,
        UnitType.LARGE_INFANTRY: 3,
        UnitType.MONSTROUS_INFANTRY: 3,
        UnitType.CAVALRY: 3,
        UnitType.LARGE_CAVALRY: 4,
        UnitType.CHARIOT: 3,
        UnitType.MONSTER: 5,
        UnitType.TITAN: 6,
        UnitType.WAR_ENGINE: 2,
        UnitType.SWARM: 1,
    },
    terrain={
        TerrainKind.BUILDING: 6,
        TerrainKind.WOOD: 7,
        TerrainKind.POND: 0,
        TerrainKind.HILL: 3,
        TerrainKind.FENCE: 0,
    },
)
