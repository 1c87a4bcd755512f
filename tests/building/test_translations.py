import re
from string import Formatter

import pytest

import mcpconf
from hatch_hook import compile_catalogue, refresh_catalogues
from mcpconf.base.messages import LANGUAGES, Translator, n_
from mcpconf_build import ROOT, translations
from mcpconf_build.translations import forms

TEMPLATES = dict(translations.templates())
HEADER = 'msgid ""\nmsgstr ""\n"Language: fr\\n"\n"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'


@pytest.fixture(scope="module", params=TEMPLATES, ids=lambda path: path.relative_to(ROOT).as_posix())
def path(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(path):
    return translations.read(path)


def english(messages):
    return {tuple(forms(entry.id)) for entry in messages if entry.id}


def pairs(catalogue):
    entries = (entry for entry in catalogue if entry.id)
    return [pair for entry in entries for pair in zip(forms(entry.id), forms(entry.string), strict=True) if pair[1]]


def fields(text):
    return {tuple(field) for _literal, *field in Formatter().parse(text) if field[0] is not None}


def test_each_language_has_both_catalogues():
    translated = set(LANGUAGES) - {"en"}
    assert {path.parents[1].name for path in translations.package_files()} == translated
    assert {path.stem for path in translations.page_files()} == translated


def test_catalogue_lists_the_messages_of_the_source(path, catalogue):
    assert english(catalogue) == english(TEMPLATES[path]), "run: python3 build.py messages"
    assert not catalogue.obsolete


def test_every_message_is_translated_and_none_is_fuzzy(catalogue):
    assert translations.untranslated(catalogue) == []


def test_translations_keep_their_fields(catalogue):
    assert [text for source, text in pairs(catalogue) if fields(text) != fields(source)] == []


def test_french_punctuation_cannot_wrap_away_from_its_word(catalogue):
    # The lookbehind spares a list of characters such as "_ - . : @".
    breakable = re.compile(r"(?<!\.) [:;?!](?!\S)|«(?!\xa0)|(?<!\xa0)»|\w'\w")
    assert [text for _source, text in pairs(catalogue) if breakable.search(text)] == []


def test_extraction_finds_nested_calls_and_those_in_f_strings(tmp_path, monkeypatch):
    (tmp_path / "words.py").write_text("""_("Write {it}", it=_("a list"))\nf"- {say(_('Notes'))}"\n""")
    monkeypatch.setattr(translations, "PACKAGE", tmp_path)
    assert english(translations.package_messages()) == {("Write {it}",), ("a list",), ("Notes",)}


@pytest.mark.parametrize("call", ["_(text)", '_(f"Add {key}")', 'n_("One", plural, 2)'])
def test_extraction_refuses_a_template_that_would_stay_in_english(tmp_path, monkeypatch, call):
    (tmp_path / "words.py").write_text(call)
    monkeypatch.setattr(translations, "PACKAGE", tmp_path)
    with pytest.raises(ValueError, match=r"words\.py:1: only a plain string"):
        translations.package_messages()


def test_update_adds_drops_and_never_guesses(tmp_path, monkeypatch, capsys):
    (tmp_path / "words.py").write_text('_("Kept")\n_("Add a comma.")\nn_("{count} file", "{count} files", 2)\n')
    target = tmp_path / "fr.po"
    target.write_text(HEADER + 'msgid "Kept"\nmsgstr "Gardé"\n\nmsgid "Add a comma"\nmsgstr "Ajouter"\n', "utf-8")
    monkeypatch.setattr(translations, "ROOT", tmp_path)
    monkeypatch.setattr(translations, "PACKAGE", tmp_path)
    monkeypatch.setattr(translations, "templates", lambda: [(target, translations.package_messages())])

    translations.update()

    assert capsys.readouterr().out == "fr.po: 2 to translate\n  Add a comma.\n  {count} file\n"
    written = target.read_text("utf-8")
    assert "Gardé" in written
    assert not re.search("Ajouter|fuzzy|Date|@|words.py", written)
    translations.update()
    assert target.read_text("utf-8") == written


def test_a_stale_compiled_catalogue_is_replaced(tmp_path):
    source = tmp_path / "py/mcpconf/locale/fr/LC_MESSAGES/mcpconf.po"
    source.parent.mkdir(parents=True)
    for word in ("Ancien", "Nouveau"):
        source.write_text(f'{HEADER}msgid "New"\nmsgstr "{word}"\n')
        refresh_catalogues(tmp_path)
        assert word.encode() in source.with_suffix(".mo").read_bytes()


def test_compiled_catalogue_does_not_depend_on_the_time():
    assert re.findall(rb"Date: (\d{4})", compile_catalogue(translations.package_files()[0])) == [b"1970"]


@pytest.mark.parametrize(("count", "expected"), [(0, "erreur"), (1, "erreur"), (2, "erreurs"), (10**6, "erreurs")])
def test_french_plurals(count, expected):
    message = n_("{count} error to repair.", "{count} errors to repair.", count)
    assert Translator("fr")(message) == f"{count} {expected} à corriger."


@pytest.mark.parametrize(
    ("client", "server", "message", "advice"),
    [
        (
            "cline",
            '{"type": "http", "url": "https://example.com/mcp"}',
            "Cline ne connaît pas le type « http ». Cline ne charge alors aucun serveur de ce fichier.",
            "Dans Cline, il s’écrit « streamableHttp ».",
        ),
        (
            "generic",
            '{"command": "notes-server", "args": 3}',
            "« args » est un nombre, mais doit être une liste de chaînes. "
            "La plupart des applications refusent une telle entrée.",
            "Écrivez ici une liste de chaînes.",
        ),
        (
            "claude-desktop",
            '{"command": "notes-server" "args": []}',
            "Il manque une virgule après cette valeur. Claude Desktop ne charge alors aucun serveur de ce fichier.",
            "Séparez chaque élément du suivant par une virgule.",
        ),
    ],
)
def test_check_answers_in_french(client, server, message, advice):
    report = mcpconf.check('{"mcpServers": {"notes": ' + server + "}}", client=client, lang="fr").to_dict()
    [error] = [finding for finding in report["findings"] if finding["severity"] == "error"]
    assert [error[key].replace("\xa0", " ") for key in ("message", "help")] == [message, advice]
