"""Cover in a dispute: from the tape where things were measured, and otherwise from what the players say."""

from dataclasses import dataclass, replace

from bot.games.kow._assumptions import Assumption, about_units
from bot.games.kow._cover import Cover, CoverVerdict, measured_cover
from bot.games.kow._dispute import ON_HILL, Dispute, Question
from bot.games.kow._pieces import Piece, Terrain, TerrainKind
from bot.games.kow._sight import Sight
from bot.games.kow.editions import RULE_SETS
from bot.games.kow.editions._edition import Assumed


@dataclass(frozen=True)
class DisputedCover:
    dispute: Dispute
    sight: Sight | None = None
    """In the dispute's measured scene, from its viewer to its target."""

    @property
    def question(self) -> Question | None:
        """The next one whose answer could change the cover of a target that is seen."""
        terrain, about_terrain = self.dispute.terrain, []
        if terrain and terrain.kind is not TerrainKind.BUILDING:
            is_hill = terrain.kind is TerrainKind.HILL
            about_terrain = [*ON_HILL] if is_hill else [Question.CONCEALED, Question.OWN_GROUND]

        def outcome(answered: Dispute) -> object:
            found = replace(self, dispute=answered)
            return [found.by_eye(moved=moved) or found._measured(moved).verdict for moved in (False, True)]

        if question := self.dispute.first_that_matters(about_terrain, outcome):
            return question
        return None if self.judged() else Question.OBSCURED

    def judged(self, *, moved: bool = False) -> Cover | None:
        """None if it takes a look that the players have not had. They look only for a halted shooter."""
        measured, answers = self._measured(moved), self.dispute.answers
        if not (pieces := self.by_eye(moved=moved)):
            return measured
        said = answers.get(Question.OBSCURED)
        if not self.by_eye() or (pieces != self.by_eye() and not said):
            return None
        if answers.get(Question.TOO_CLOSE):
            return Cover(CoverVerdict.MARGINAL, None, pieces)
        return (
            None if said is None else Cover(CoverVerdict.COVER if said else CoverVerdict.NONE, None, pieces)
        )

    def by_eye(self, *, moved: bool = False) -> tuple[Piece, ...]:
        """All that can obscure the target, if cover depends on one of them that was not measured."""
        counted = self._counted(moved)
        if all(map(self._as_measured, counted)) or self._measured(moved).verdict is CoverVerdict.COVER:
            return ()
        return counted

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """For an answer without the tape."""
        dispute = self.dispute
        compared = [dispute.viewer, dispute.target, *dispute.obstacles] if dispute.obstacles else []
        return (
            *about_units(dispute.rules, compared, Assumed.HEIGHT),
            *about_units(dispute.rules, dispute.obstacles, Assumed.INDIVIDUAL),
            *about_units(dispute.rules, [dispute.viewer] if self.by_eye() else [], Assumed.COVER_FROM_MIDDLE),
        )

    def _counted(self, moved: bool) -> tuple[Piece, ...]:
        dispute, edition = self.dispute, RULE_SETS[self.dispute.rules]
        pair = dispute.viewer, dispute.target
        return tuple(p for p in dispute.obstacles if edition.can_obscure(dispute, p, *pair, moved=moved))

    def _as_measured(self, piece: Piece) -> tuple[Piece, ...]:
        """One for each line of corners that the players gave."""
        if not self.sight:
            return ()
        return self.sight.scene.terrain if isinstance(piece, Terrain) else self.sight.scene.units[2:]

    def _measured(self, moved: bool) -> Cover:
        dispute, ground = self.dispute, self.dispute.terrain
        is_in_it = ground and dispute.answers.get(Question.CONCEALED)
        if not (
            ground and is_in_it and RULE_SETS[dispute.rules].can_conceal(dispute, ground, dispute.target)
        ):
            ground = None
        if self.sight:
            pieces = [each for piece in self._counted(moved) for each in self._as_measured(piece)]
            return measured_cover(self.sight, pieces, ground, bool(ground))
        return (
            Cover(CoverVerdict.COVER, concealed_in=ground, concealed=1)
            if ground
            else Cover(CoverVerdict.NONE)
        )
