"""What the types of unit, their sizes and the kinds of terrain are called."""

from bot.games.kow import Size, TerrainKind, UnitType
from bot.text.languages import N_

TYPES = {
    UnitType.INFANTRY: N_("Infantry"),
    UnitType.HEAVY_INFANTRY: N_("Heavy infantry"),
    UnitType.LARGE_INFANTRY: N_("Large infantry"),
    UnitType.MONSTROUS_INFANTRY: N_("Monstrous infantry"),
    UnitType.CAVALRY: N_("Cavalry"),
    UnitType.LARGE_CAVALRY: N_("Large cavalry"),
    UnitType.CHARIOT: N_("Chariot"),
    UnitType.MONSTER: N_("Monster"),
    UnitType.TITAN: N_("Titan"),
    UnitType.WAR_ENGINE: N_("War engine"),
    UnitType.SWARM: N_("Swarm"),
}
KINDS = {
    TerrainKind.BUILDING: N_("Building"),
    TerrainKind.WOOD: N_("Wood"),
    TerrainKind.POND: N_("Pond"),
    TerrainKind.HILL: N_("Hill"),
    TerrainKind.FENCE: N_("Fence"),
}
SIZES = {
    Size.REGIMENT: N_("regiment"),
    Size.HORDE: N_("horde"),
    Size.HERO: N_("hero"),
    Size.TROOP: N_("troop"),
    Size.LEGION: N_("legion"),
}
