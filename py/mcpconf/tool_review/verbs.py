"""What the English words in a tool's name or description say that it does."""

from __future__ import annotations

from typing import Literal

from mcpconf.base.patterns import regex

Effect = Literal["runs", "deletes", "changes", "unknown", "reads"]
# Gravest first.
EFFECTS: tuple[Effect, ...] = ("runs", "deletes", "changes", "unknown", "reads")

_WORD = regex(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def _verbs(effect: Effect, listed: str) -> dict[str, Effect]:
    return dict.fromkeys(listed.split(), effect)


# These are hardly ever nouns, so they count wherever they stand in a name.
PLAIN_VERBS = {
    **_verbs("deletes", "delete del remove rm rmdir destroy erase purge wipe truncate uninstall unlink prune forget"),
    **_verbs("deletes", "cleanup expunge flushall flushdb"),
    **_verbs(
        "changes",
        """create add insert append prepend write overwrite edit modify update upsert replace rename move save send
        upload publish unpublish submit apply install upgrade enable disable restart reboot assign unassign approve
        reject cancel invite reply revoke restore revert rollback subscribe unsubscribe unarchive deactivate
        configure mutate alter mkdir put click fill press drag navigate buy sell pay kill terminate migrate
        unset unpin unlock unblock unfollow unstar reopen dismiss duplicate rerun reorder rotate suspend ban kick
        register unregister deregister provision initialize ingest persist withdraw acknowledge hset lpush rpush sadd
        zadd xadd incr decr lpop rpop dequeue enqueue""",
    ),
}
# These are often nouns, or harmless, so they count only as the verb of a name or a sentence.
LOOSE_VERBS = {
    # To resolve a name reads, and to resolve a ticket changes it.
    **_verbs("unknown", "resolve convert verify download"),
    **_verbs("deletes", "drop clear trash discard flush clean"),
    **_verbs(
        "changes",
        """set post patch push commit merge fork clone copy deploy start stop pause resume close open reset sync
        import export generate make build run execute trigger invoke launch schedule archive mark link attach
        detach comment tag label pin lock block follow star share transfer transition complete manage scale type hover
        select scroll resize handle emulate switch toggle change store record log install init checkout stash rebase
        pull connect disconnect login logout authenticate forward redirect refund charge order purchase book join
        leave grant accept decline confirm finalize capture draft react notify play turn tap swipe new reload retry
        refresh remember promote rollout drain cordon place request call expire mute vote activate""",
    ),
}
READING_VERBS = _set(
    """get list read search find fetch retrieve show view describe query lookup look inspect browse count check explain
    grep ls cat stat scrape crawl extract analyze analyse compare diff summarize summarise research ask discover
    return display preview calculate compute estimate validate recommend suggest think reason whoami ping peek
    identify locate obtain enumerate geocode wait detect visualize"""
)
# Before a reading verb, as in `pull_request_read`, these are what is read.
THINGS = _set(
    """pull request commit tag label comment link order post run build log record call trigger schedule draft book
    type store merge place charge refund transfer patch archive block share vote"""
)
# At the end of a name, as in `shuffle_list`, these may be the object of a verb that is not known here.
READING_NOUNS = _set("list view count check query preview estimate display")
# With one of these, a name's verb is to run something.
RUNNING_VERBS = _set("run exec execute eval evaluate invoke call start spawn send")
PROGRAMS = _set(
    """command commands cmd code script shell bash powershell terminal python javascript js sql cypher applescript
    osascript process program cli tool snippet statement"""
)
# With no other verb, one of these is a name for running something.
RUNNERS = _set("exec eval shell bash sh powershell terminal repl ssh sql applescript osascript")
# A reading verb and the word after it, which together act.
FALSE_FRIENDS = frozenset(
    {("check", "in"), ("check", "out"), ("check", "off"), ("extract", "archive"), ("extract", "zip")}
)
CONJUNCTIONS = _set("and or then")


def words(text: str) -> list[str]:
    """Split snake_case, camelCase or prose into words in lower case."""
    return [word.lower() for word in _WORD.findall(text)]


def stem(word: str) -> str:
    """The verb of which a word is the third person, as in "Deletes a file"; otherwise the word."""
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return next((form for form in forms if effect_of(form) or form in RUNNING_VERBS), word)


def effect_of(verb: str) -> Effect | None:
    return "reads" if verb in READING_VERBS else PLAIN_VERBS.get(verb) or LOOSE_VERBS.get(verb)
