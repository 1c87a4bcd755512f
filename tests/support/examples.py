from mcpconf.syntax import read
from mcpconf.syntax.guard import Guard, holds_config
from mcpconf.syntax.tree import apply_edits


def assert_example(syntax, rule, marked, mended, safe):
    """`marked` has one slip, between « and », whose repair gives `mended` and the value already in the tree."""
    text = marked.replace("«", "").replace("»", "")
    document = read(text, syntax)
    span = (marked.index("«"), marked.index("»") - 1)
    assert [(slip.rule, (slip.start, slip.end)) for slip in document.slips] == [(rule, span)]
    repair = document.slips[0].repair
    assert (apply_edits(text, repair.edits), repair.safe) == (mended, safe)
    assert Guard(text).vetted(repair).safe == (safe and not (rule == "comment" and holds_config(text[slice(*span)])))
    after = read(mended, syntax)
    assert {slip.rule for slip in after.slips} <= ({"comment"} if rule == "hash-comment" else set())
    assert after.root.data() == document.root.data()
