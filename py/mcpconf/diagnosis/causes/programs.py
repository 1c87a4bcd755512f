"""The program does not start."""

from __future__ import annotations

from mcpconf.diagnosis.causes.kit import (
    Advice,
    Cause,
    Cure,
    _,
    answers,
    cures,
    hint,
    likely,
    proof,
    rules,
    sign,
)

# What cmd says of an unknown program, in each language, and in a code page that was misread.
_UNKNOWN_TO_CMD = (
    "(?:is not recognized|n'est pas reconnu|ist entweder falsch|no se reconoce|n.{1,2}o .{1,2} reconhecido"
    "|non .{1,2} riconosciuto|wordt niet herkend|nie jest rozpoznawan|не является внутренней|不是[内內]部或外部"
    r"|は、内部コマンド|은\(는\) 내부|, iç ya da dış|.{0,2}\ufffd)"
)
_LAUNCHER = r"(?:npx|npm|node|uvx?|python3?|docker|bunx?|deno|pnpm|pipx|java|cmd|wsl|dotnet)(?:\.exe|\.cmd)?"
_WHOLE_LINE = rf"(?:(?:[^\s']{{0,200}}/)?{_LAUNCHER}\s[^'\n]|[^\s']{{1,200}}\s--?[a-z])[^'\n]{{0,300}}"
_NODE = "program=node|program=npx|program=npm"
_UV = "program=uv|program=uvx"
_SET_PATH = _(
    'In the server\'s "env", set PATH to the folder of that program, followed by :/usr/local/bin:/usr/bin:/bin'
)
_FIND, _FIND_ON_WINDOWS = ("which", "{program}"), ("where.exe", "{program}")

PROGRAM_NOT_FOUND = Cause(
    "program-not-found",
    (_('The app cannot find the program "{program}".'), _("The app cannot find the program that starts the server.")),
    (
        sign(
            r"""
            spawn(?:sync)?\s(?!error\s|failed\s)<program>\senoent
            spawn\s(?:[a-z]:)?/[^\n]{1,200}?/<program>\senoent
            posix_spawn '<program>'
            uv_spawn '<program>'
            exec: '<program>': (?:executable file not found|file does not exist|stat )
            executable not found in .?path.?: '<program>'
            fork/exec <program>: no such file
            cannot run program '<program>'
            failed to spawn: '?+(?![^\s']{1,260}\.py\b)<program>
            command '<program>' (?:was )?not found
            command '<program>' needed to run .{1,80}? was not found
            (?:program|executable|command) not found(?!: [\w/])
            no such file or directory: '(?P<program>npx|uvx?|node|docker|python3?)'
            python was not found
            '(?P<program>npx|uvx?|node|docker|python3?)' (?:was |is )?not (?:found|installed)
            bad (?P<program>git) executable
            (?P<program>git) executable not found
            unable to locate a (?P<program>java) runtime
            no developer tools were found
            could not find (?:the )?(?:command|executable) '<program>'
            spawn enoent
            failed to spawn process: no such file
            """,
            "Error: spawn uvx ENOENT",
        ),
        sign(
            rf"""
            sh: (?:line )?(?:\d{{1,4}}: )?(?:exec: )?<program>: (?:command )?not found(?!:\s\S)
            : (?:exec: )?(?P<program>[\w.-]{{1,40}}): command not found(?!:\s\S)
            ^(?P<program>[\w.-]{{1,40}}): command not found(?!:\s\S)
            ^(?P<program>{_LAUNCHER}) not found$
            which: no\s<program>\sin \(
            info: could not find files for the given pattern
            unknown command: (?P<program>{_LAUNCHER})$
            exec: <program>: not found
            command not found: <program>
            '<program>'{{1,2}} {_UNKNOWN_TO_CMD}
            """,
            "'uvx' is not recognized as an internal or external command",
            topic="shell",
        ),
        proof(
            r"""
            env: '?<program>'?: no such file
            bad interpreter: no such file
            """,
            "env: node: No such file or directory",
            topic="inner",
        ),
        hint(
            r"""
            (?:no such file or directory|cannot find the (?:file|path) specified\.?) \(os error [23]\)
            (?:start|initialize|spawn).{0,100}?\(os error [23]\)
            code: 2, kind: notfound
            exit(?:ed with)? (?:code|status):? (?:127|9009)\b
            """,
            "MCP client for `tides` failed to start: No such file or directory (os error 2)",
            topic="or-folder",
        ),
        likely(
            r"""
            failed to spawn command '<program>'
            filenotfounderror: \[winerror 2\]
            trying to start process '<program>'…(?:cannot find the file|no such file)
            no (?:version is set|preset version installed) for command\s<program>
            cannot find binary path
            """,
            'failed to spawn command "uvx" "tides-mcp"',
        ),
        proof(
            r"""exec: '(?P<program>docker-credential-[\w.-]{1,30})': executable file not found""",
            'error getting credentials - err: exec: "docker-credential-desktop": executable file not found in $PATH',
            topic="inner",
        ),
    ),
    (
        Advice(_('cmd exists only on Windows. Take "cmd" and "/c" out of the entry.'), when="program=cmd !windows"),
        Advice(_("Type this and press Enter. It prints the full path of {program}."), _FIND, windows=_FIND_ON_WINDOWS),
        Advice(
            _('Type this, with the server\'s "command" in place of NAME, and press Enter. It prints a full path.'),
            ("which", "NAME"),
            "!program",
            ("where.exe", "NAME"),
        ),
        Advice(
            _("If it finds nothing, install Node.js from nodejs.org, then type it again in a new window."), when=_NODE
        ),
        Advice(
            _("If it finds nothing, install uv from docs.astral.sh/uv, then type it again in a new window."), when=_UV
        ),
        Advice(
            _("If it finds nothing, install the program as the server's instructions say, then type it again."),
            when=f"!{_NODE}|{_UV}",
        ),
        Advice(_('Here Python is usually called "python3". Try that name too.'), when="program=python !windows"),
        Advice(
            _("In the config, write that full path in place of the program's name. Apps often need it."),
            when="!windows !inner",
        ),
        Advice(
            _(
                "In the config, write the path that ends in .exe or .cmd in place of the program's name. "
                "Between double quotes, type each backslash twice."
            ),
            when="windows !inner",
        ),
        Advice(_SET_PATH, when="program=npx|program=npm|inner !windows"),
        Advice(
            _("A virtual environment keeps its Python in Scripts\\python.exe, not in bin."),
            when="program=python windows",
        ),
        Advice(
            _('If the entry was made in WSL, make "wsl.exe" the command, and put the old one first in the arguments.'),
            when="windows program=bash|program=sh|program=php",
        ),
        Advice(
            _("If the entry sets a working folder, check that it exists: a missing one is reported in the same way.")
        ),
    ),
    rules("command-line-in-command address-as-command package-as-command script-as-command")
    + rules("path-without-backslashes path-for-other-system control-character-in-path", subject="program"),
    (Cure(cures.full_path, answers.PROGRAM_PATH, "program !program=cmd", covers="program"),),
)

ARGUMENTS_IN_COMMAND = Cause(
    "arguments-in-command",
    (_("The whole command line was taken for the name of one program."),),
    (
        proof(
            rf"""
            spawn\s(?:\S{{0,200}}/)?{_LAUNCHER}\s(?!enoent|einval|eacces)(?:(?!spawn\s).){{1,400}}?\senoent
            spawn\s(?<!to\sspawn\s)[\w.-]{{1,60}}(?:\s(?!enoent|spawn\s)[\w@./=-]{{1,200}}){{1,8}}\senoent
            spawn\s\S{{1,200}}\s--?[a-z].{{0,400}}?\senoent
            (?:_spawn|exec:|not found in .?path.?:|cannot run program|the command) '{_WHOLE_LINE}'
            '{_WHOLE_LINE}'{{1,2}} {_UNKNOWN_TO_CMD}
            sh: (?:line )?(?:\d{{1,4}}: )?{_LAUNCHER}\s[^:\n]{{1,300}}: (?:command not found|not found|no such file)
            command not found: {_LAUNCHER}\s[-@]
            command '{_WHOLE_LINE}' (?:needed to run|(?:was )?not found)
            """,
            "spawn npx -y tides-mcp ENOENT",
        ),
    ),
    (Advice(_('In the config, keep only the program in "command". Put each word after it in "args", one item each.')),),
    rules("command-line-in-command"),
    explains=("program-not-found",),
    shows_in_config=True,
)

PATH_CUT_AT_SPACE = Cause(
    "path-cut-at-space",
    (_("Windows cut the path of the program at its first space."),),
    (
        proof(
            rf"""
            '[a-z]:/(?:users/)?[^\s/'.]{{1,60}}' {_UNKNOWN_TO_CMD}
            '[a-z]:/[^\s']{{1,200}}/(?:program|microsoft|onedrive|my|visual|application)' {_UNKNOWN_TO_CMD}
            '[a-z]:/program'
            """,
            "'C:\\Program' is not recognized as an internal or external command",
        ),
    ),
    (
        Advice(_('For npx, make "cmd" the command, and put "/c" and "npx", with no folder, first in the arguments.')),
        Advice(
            _("For another program, or if that fails, install it in a folder whose path has no space, and name that.")
        ),
    ),
    cures=(Cure(cures.through_cmd, covers="program"),),
    explains=("program-not-found",),
)

WINDOWS_NEEDS_CMD = Cause(
    "windows-needs-cmd",
    (_("On Windows, npx and its like are scripts, which some apps can start only through cmd."),),
    (
        proof(
            r"""
            requires 'cmd /c' wrapper
            spawn\s(?:.{1,200}?\.(?:cmd|bat)\s|np[mx]\s)?einval
            """,
            "Error: spawn npx.cmd EINVAL",
        ),
        sign(
            r"spawn\s(?P<program>npx|npm|pnpm|yarn)\senoent",
            "C:\\Tools> spawn npx ENOENT",
            when="windows !finds-cmd",
        ),
        hint(
            r"""
            not a valid win32 application
            os error 193
            """,
            "failed to start: %1 is not a valid Win32 application. (os error 193)",
        ),
        proof(
            r"running scripts is disabled on this system",
            "npx.ps1 cannot be loaded because running scripts is disabled on this system.",
            topic="policy",
            message=_("PowerShell is set to refuse scripts, and npx and its like are scripts there."),
        ),
    ),
    (
        Advice(_("In PowerShell, type npx.cmd in place of npx, or npm.cmd in place of npm."), when="policy"),
        Advice(_('In the config, make "cmd" the command, and put "/c" and the old command first in the arguments.')),
    ),
    rules("cmd-without-switch script-as-command"),
    (Cure(cures.through_cmd, covers="program"),),
    explains=("permission-denied", "auth-rejected"),
)

RUNTIME_TOO_OLD = Cause(
    "runtime-too-old",
    (_("The server was started with a version of Node.js, Python or Java that is too old for it."),),
    (
        proof(
            r"""
            (?:fetch|(?:readable|writable|transform)stream|abortcontroller|structuredclone) is not defined
            referenceerror: (?:headers|request|response|blob|file|formdata|crypto|performance|textdecoder\w*) is not def
            syntaxerror: unexpected token '?(?:\?\??=?|\.|\|\|=|&&=|with)'?(?=\s|$)(?!\sin\sjson)
            syntaxerror: invalid regular expression flags
            cannot find (?:module|package) 'node:
            no such built-in module: node:
            module '(?:node:[\w/]{1,30}|util|fs|fs/promises|events|module|os|stream)' does not provide an export
            node(?:\.exe)?: bad option: --(?:experimental|env-file|import|disable-warning|use-system-ca)
            err_unsupported_esm_url_scheme…received protocol 'node:
            (?:\.replaceall|object\.hasown|\.tosorted|\.findlast|abortsignal\.(?:timeout|any)) is not a function
            is known not to run on node
            you must supply a command\.…execute binaries from npm
            requires node(?:\.?js)? (?:version )?(?:>=? )?v?\d
            node(?:\.?js)? (?:version )?v?\d[\d.]{0,8}\+? (?:or (?:higher|later|newer|above) )?is required
            does not support node v?\d
            (?:unsupported|incompatible) node(?:\.?js)? version
            npm (?:err!|error) (?:code ebadengine|engine unsupported)
            syntaxerror: …\((?:internal/modules/|module\.js)
            error: (?:the )?engine 'node' is incompatible
            """,
            "ReferenceError: TransformStream is not defined",
            topic="node",
        ),
        proof(
            r"""
            requires a different python
            python version \([\d.]{1,12}\) does not satisfy
            requires python (?:>=? )?3\.\d
            python 3\.\d{1,2}\+? (?:or (?:higher|later|newer) )?is required
            ignored the following versions that require a different python
            unsupported operand type\(s\) for \|: '(?:type|types\.genericalias)'
            cannot import name '\w{1,30}' from '(?:typing|datetime|enum)'
            no module named 'tomllib'
            no interpreter found for python >
            match\s[\w.]{1,60}:\s[\^\s]{1,80}syntaxerror
            """,
            "ERROR: Package 'tides-mcp' requires a different Python: 3.9.6 not in '>=3.11'",
            topic="python",
        ),
        proof(
            r"unsupportedclassversionerror",
            "java.lang.UnsupportedClassVersionError: Tides has been compiled by a more recent version",
            topic="java",
        ),
        hint(
            r"""
            npm warn (?:ebadengine|notsup)
            npx: installed \d{1,4} in
            node\.js v(?:\d|1[0-7])\.
            \((?:internal/modules/|module\.js)
            err_require_esm
            (?:upgrade|update) (?:to |your )?node
            """,
            "npm warn EBADENGINE Unsupported engine { required: { node: '>=20' } }",
            topic="node",
        ),
    ),
    (
        Advice(_("Type this and press Enter, to see which version you have."), ("node", "--version"), "node"),
        Advice(_("If it is below 22, install the current Node.js from nodejs.org."), when="node"),
        Advice(
            _("The app may still pick an older copy, above all with nvm. This prints the full path of the right one."),
            ("which", "npx"),
            "node !program=node",
            ("where.exe", "npx"),
        ),
        Advice(
            _("The app may still pick an older copy, above all with nvm. This prints the full path of the right one."),
            _FIND,
            "node program=node",
            _FIND_ON_WINDOWS,
        ),
        Advice(_("Write that path as the command."), when="node !windows"),
        Advice(_SET_PATH, when="node !windows"),
        Advice(_("Write the path that ends in .exe or .cmd as the command."), when="node windows"),
        Advice(
            _('With uvx, put "--python" and "{version}" first in the arguments. uv then fetches that version.'),
            when="python",
        ),
        Advice(
            _("Otherwise install the current Python from python.org, and write its full path as the command."),
            when=f"python !{_UV}",
        ),
        Advice(
            _("Install the Java that the server's instructions name, and write its full path as the command."),
            when="java",
        ),
    ),
    cures=(
        Cure(cures.full_path, answers.PROGRAM_PATH, f"node {_NODE}"),
        Cure(cures.uvx_python, when="python"),
        Cure(cures.full_path, answers.PROGRAM_PATH, "python program=python", covers="one"),
    ),
    explains=("dependency-missing", "dependency-incompatible", "npx-cache-broken", "package-not-found"),
)

# The version in use is at or past the upper bound that follows it.
_PAST_THE_BOUND = "|".join(
    rf"(?:{'|'.join(map(str, range(bound, 20)))})\b[^<\0]{{0,80}}< 3\.{bound}\b" for bound in range(9, 20)
)

RUNTIME_TOO_NEW = Cause(
    "runtime-too-new",
    (_("The server was started with a version of Node.js or Python that is too new for it."),),
    (
        likely(
            r"""
            cannot read properties of undefined \(reading 'prototype'\)(?![^\0]{0,2000}?node\.js v(?:1\d|2[0-4])\.)
            import .{1,200}? assert \{…unexpected identifier
            unexpected identifier 'assert'
            slowbuffer
            """,
            "TypeError: Cannot read properties of undefined (reading 'prototype')\nNode.js v26.1.0",
            topic="node",
        ),
        sign(
            r"""
            is newer than pyo3's maximum
            isn't compatible with python 3\.\d\d or greater
            no module named '(?:distutils|imp|cgi|imghdr|audioop|pyaudioop|telnetlib|aifc|asyncore)'
            """,
            "ModuleNotFoundError: No module named 'imghdr'",
            topic="python",
        ),
        proof(
            rf"(?:different python: |python version \()3\.(?:{_PAST_THE_BOUND})",
            "Package 'tides-mcp' requires a different Python: 3.13.1 not in '<3.13,>=3.10'",
            topic="python",
        ),
    ),
    (
        Advice(_("Look for a newer version of the server: its author may have mended this.")),
        Advice(
            _("Otherwise install Node.js 24, and write the full path of its npx or node as the command."), when="node"
        ),
        Advice(
            _('With uvx, put "--python" and "{version}" first in the arguments. uv then fetches that version.'),
            when="python",
        ),
    ),
    cures=(Cure(cures.uvx_python, when="python"),),
    explains=("dependency-missing", "build-failed", "server-bug", "runtime-too-old"),
)

NOT_AN_EXECUTABLE = Cause(
    "not-an-executable",
    (_("The command names a file that this system cannot run as a program."),),
    (
        proof(
            r"""
            createprocess error=193
            \[winerror 193\]
            exec format error
            spawn\s.{0,260}?(?:enoexec|eftype)
            bad cpu type in executable
            cannot execute binary file
            """,
            "CreateProcess error=193, %1 is not a valid Win32 application",
        ),
        hint(
            r"""
            syntax error: '\(' unexpected
            """,
            './tides: 1: Syntax error: "(" unexpected',
        ),
        proof(
            r"env: '?[\w.-]{1,40}/r'?: no such file|\^m: bad interpreter",
            r"env: node\r: No such file or directory",
            topic="line-ends",
            message=_("The server's script has Windows line ends, so this system cannot read its first line."),
        ),
    ),
    (
        Advice(_("Save the script with LF line ends, or tell its author."), when="line-ends"),
        Advice(
            _("Name the file that ends in .exe. For a program that is inside WSL, put wsl.exe in front."),
            when="windows !line-ends",
        ),
        Advice(
            _("For a script, make its interpreter the command, such as node or python, and put the script after it."),
            when="!line-ends",
        ),
        Advice(
            _("For a download or an image, get the one that is made for your system and your processor."),
            when="!line-ends",
        ),
    ),
    rules("script-as-command"),
    explains=("windows-needs-cmd", "program-not-found"),
)
