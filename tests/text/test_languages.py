import re
from string import Formatter

import pytest

from bot.text.languages import host_language, language, language_codes
from tools import catalogues

TRANSLATED = language_codes()[1:]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return {name for _literal, name, _format, _conversion in Formatter().parse(text) if name is not None}


def commands_in(text):
    return set(re.findall(r"`(/[a-z]+(?: [a-z-]+)?)", text))


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated(code):
    catalogue = catalogues.read(code)
    wanted = {message.id for message in catalogues.source_messages() if message.id}
    done = {
        message.id for message in catalogue if message.id and all(forms(message.string)) and not message.fuzzy
    }
    assert wanted - done == set(), "run `make messages` and translate these"
    assert done - wanted == set(), "run `make messages` to drop these"


@pytest.mark.parametrize("code", TRANSLATED)
def test_translations_keep_their_placeholders_commands_and_markup(code):
    for message in catalogues.read(code):
        source = forms(message.id)[-1]
        for text in filter(None, forms(message.string) if source else ()):
            assert placeholders(text) == placeholders(source), text
            assert commands_in(text) == commands_in(source), text
            assert [text.count(mark) for mark in ("**", "`")] == [
                source.count(mark) for mark in ("**", "`")
            ], text


@pytest.mark.parametrize("code", TRANSLATED)
def test_bold_does_not_end_between_a_mark_and_a_letter_where_commonmark_would_not_see_it(code):
    for message in catalogues.read(code):
        for text in forms(message.string):
            parts = text.split("**")
            for bold, after in zip(parts[1::2], parts[2::2], strict=True):
                assert not re.match(r"[^\w}]\w", bold[-1:] + after), text


def test_every_placeholder_is_given_a_value_where_its_message_is_used():
    calls = [marked for marked in catalogues.marked_calls() if getattr(marked[1].func, "id", "") != "N_"]
    assert len(calls) > 100
    for path, call, texts in calls:
        given = {keyword.arg for keyword in call.keywords} | ({"n"} if len(texts) > 1 else set())
        assert None in given or set().union(*map(placeholders, texts)) <= given, f"{path}:{call.lineno}"


@pytest.mark.parametrize("tag", ["en-GB", "en_US.UTF-8", "fr", "", None])
def test_a_language_with_no_catalogue_gets_english(tag):
    assert language(tag).plural("{n} bean", "{n} beans", 1234) == "1,234 beans"


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        *((each, "zh-TW") for each in ("zh_TW.UTF-8", "zh_HK.UTF-8", "zh_MO", "zh_Hant", "zh_Hant_CN")),
        *((each, "zh-CN") for each in ("zh_CN.UTF-8", "zh_SG.UTF-8", "zh", "zh_Hans", "zh_Hans_HK")),
        ("el_CY.UTF-8", "el"),
        ("en_HK.UTF-8", "en"),
    ],
)
def test_the_terminal_gets_the_language_and_script_of_its_locale(setting, code, monkeypatch):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", setting)
    assert host_language().code == code


def test_each_language_has_a_name_of_its_own():
    names = {code: language(code).name for code in language_codes()}
    assert len(set(names.values())) == len(names)
    assert (
        names.items() >= {"en": "English", "el": "Ελληνικά", "zh-CN": "简体中文", "zh-TW": "繁體中文"}.items()
    )


def test_what_users_typed_is_not_read_as_a_placeholder():
    assert language()("{name} wins!", name="{name} {0}") == "{name} {0} wins!"
