"""Asking again brings no new die."""

from dataclasses import replace

import discord
import pytest

from bot.battlefields.close_calls import CloseCall
from bot.battlefields.forms import Form, Tape
from bot.games import kow
from cogs.core import policy
from tests.support.kow_commands import los, paste, private, public, set_up, under
from tests.support.server import components, text_of

A, B = "A: infantry at 36,10 Sp 9 fly\n", "B: infantry at 36,17.874 facing 180\n"
C = "C: infantry at 37.9685,25.748 facing 180\n"
GRAZING = A + B + C
CORNERS = {"target": "15.748 0, 15.748 3.937R", "between": "7.874 1.9685L, 7.874 1.9685R"}


def call_of(text, viewer="A", target="C", rules=kow.DEFAULT_RULES):
    stored = kow.write_json(kow.read_scene(text, rules))
    return CloseCall.of(Form(stored=stored, viewer=viewer, target=target))


@pytest.mark.parametrize(
    ("text", "viewer"),
    [
        (C + B.upper() + A, "A"),
        (GRAZING.replace("A:", "Pikes:").replace("B:", "Screen:"), "Pikes"),
        (GRAZING + "Far: wood at 5,5 size 2x2", "A"),
        (GRAZING + "Near: pond at 37,14 size 1x1", "A"),
        (GRAZING + "".join(f"P{n}: pond at 37,{11 + n} size 1x1\n" for n in range(9)), "A"),
        ("tolerance 2\ntable 96x48\n" + GRAZING.replace("facing 180", "facing -180 height 1 side red"), "A"),
        (GRAZING.replace("25.748", "25.9").replace("17.874", "17.88"), "A"),
        (GRAZING.replace("C: infantry", "C: heavy infantry base 100x80"), "A"),
        (
            "A: inf at 9,9 facing 70\nB: inf 200mm ahead of A facing 250\nC: inf 400mm ahead 50mm right of A",
            "A",
        ),
    ],
)
def test_the_same_table_is_known_however_it_is_written(text, viewer):
    assert call_of(text, viewer).is_same_as(call_of(GRAZING))


def test_it_is_known_where_an_edition_changes_the_bases():
    heroes = GRAZING.replace("infantry", "infantry hero")
    assert call_of(heroes, rules="4e").is_same_as(call_of(heroes, rules="2e"))


@pytest.mark.parametrize("face", [None, *kow.Face])
def test_it_is_known_when_measured_whichever_side_is_named(face):
    names = {"viewer": "A", "target": "C", "between": "B"}
    profiles = dict.fromkeys(names, "infantry") | {"target": "infantry base 100x100"}
    tape = Tape(profiles=profiles, names=names, rules="2e", corners=CORNERS, face=face)
    form = Form(tape=tape, stored=kow.write_json(tape.measurements().scene), viewer="A", target="C")
    assert CloseCall.of(form).is_same_as(call_of(GRAZING))


@pytest.mark.parametrize("name", "ABC")
def test_it_is_another_question_once_one_of_the_pieces_has_moved(name):
    scene = kow.read_scene(GRAZING)
    moved = scene.with_piece(scene.unit(name).moved(forward=1))
    assert not call_of(kow.write_typed(moved)).is_same_as(call_of(GRAZING))


def test_the_question_turned_round_is_another():
    scene = kow.read_scene(GRAZING)
    turned = scene.with_piece(replace(scene.unit("C"), facing=190))
    assert not call_of(kow.write_typed(turned), "C", "A").is_same_as(call_of(kow.write_typed(turned)))


async def test_every_way_of_asking_in_a_channel_gets_the_first_die(server, monkeypatch):
    thrown, ann, bo = iter([0]), server.ann, server.bo
    monkeypatch.setattr("secrets.randbelow", lambda sides: next(thrown, 5))

    async def last_line_after_rolling(result, channel=server.channel):
        await bo.click(public(result), label="Roll the die")
        return text_of(channel.last_message).splitlines()[-1]

    first = await paste(server, GRAZING, "A", "C")
    assert "Bo rolled a 1." in await last_line_after_rolling(first)
    again = "This was rolled for here before, and the die showed 1."
    assert again in await last_line_after_rolling(await under(ann, public(first), "3e"))
    await set_up(server, GRAZING.replace("A:", "Pikes:") + "Far: wood at 5,5 size 2x2")
    assert again in await last_line_after_rolling(
        await los(server, "charge", bo, charger="Pikes", target="C")
    )
    post = await bo.send(server.channel, GRAZING)
    listed = public(await bo.context_menu(server.channel, "Check this scene", post))
    pairs = components(listed, discord.SelectMenu)[0].custom_id
    assert again in await last_line_after_rolling(await bo.select(listed, ["0:2"], custom_id=pairs))
    asked = public(await los(server, "quick", viewer="infantry", target="infantry", between="infantry"))
    measured = await ann.submit_modal(await ann.click(asked, label="Measure"), CORNERS)
    assert again in await last_line_after_rolling(measured)

    other = server.guild.create_text_channel("other")
    elsewhere = await los(
        server, "check", bo, other, viewer="A", target="C", file=("a.txt", GRAZING.encode())
    )
    assert "Bo rolled a 6." in await last_line_after_rolling(elsewhere, other)


async def test_a_member_rolls_only_so_many_dice_in_a_day(server, monkeypatch):
    monkeypatch.setattr(policy, "_DICE_IN_A_DAY", 1)
    first, second = [public(await paste(server, GRAZING, "A", "C")) for _ in range(2)]
    await server.ann.click(first, label="Roll the die")
    await server.env.advance_time(120)
    assert "great many dice" in text_of(private(await server.ann.click(second, label="Roll the die")))
    await server.bo.click(second, label="Roll the die")
    assert "the die showed" in text_of(server.channel.last_message)
