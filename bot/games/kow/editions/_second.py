"""The 2nd edition in English, with its errata."""

from bot.games.kow._pieces import TerrainKind, UnitType
from bot.games.kow.editions._edition import Edition

SECOND = Edition(
    spellings="2e, 2, 2nd, 2nd edition, 2nd ed, second edition, v2",
    units={
        UnitType.INFANTRY: 1,
        UnitType.HEAVY_INFANTRY: 1,
        UnitType.LARGE_INFANTRY: 2,
        UnitType.MONSTROUS_INFANTRY: 2,
        UnitType.CAVALRY: 2,
        UnitType.LARGE_CAVALRY: 3,
        UnitType.CHARIOT: 3,
        UnitType.MONSTER: 4,
        UnitType.TITAN: 4,
        UnitType.WAR_ENGINE: 1,
        UnitType.SWARM: 0,
    },
    terrain={
        TerrainKind.BUILDING: 4,
        TerrainKind.WOOD: 4,
        TerrainKind.POND: 0,
        TerrainKind.HILL: 1,
        TerrainKind.FENCE: 0,
    },
)
