from mcpconf.syntax import read
from mcpconf.syntax.tree import apply_edits


def assert_example(syntax, rule, marked, mended, safe):
    """`marked` has one slip, between « and », whose repair gives `mended` and the value already in the tree."""
    text = marked.replace("«", "").replace("»", "")
    document = read(text, syntax)
    span = (marked.index("«"), marked.index("»") - 1)
    assert [(slip.rule, (slip.start, slip.end)) for slip in document.slips] == [(rule, span)]
    repair = document.slips[0].repair
    assert (apply_edits(text, repair.edits), repair.safe) == (mended, safe)
    after = read(mended, syntax)
    assert (after.slips, after.root.data()) == ([], document.root.data())
