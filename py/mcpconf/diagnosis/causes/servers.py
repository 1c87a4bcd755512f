"""The server starts, and then stops or misbehaves."""

from __future__ import annotations

from mcpconf.diagnosis.causes.kit import (
    Advice,
    Cause,
    Cure,
    _,
    answers,
    cures,
    guess,
    hint,
    likely,
    proof,
    rules,
    sign,
)

_ABSENT = (
    "(?:is |are |was )?(?:not (?:set|defined|found|provided|configured)|required"
    "|missing(?! or (?:has )?(?:expired|invalid))|unset|empty|must be (?:set|provid))"
    "(?!.{0,40}?(?:using|default|falling|skipping|optional|continuing))"
)
_VARIABLE = r"env(?:ironment)? var(?:iable)?(?:s|\(s\))?"

WRONG_ARGUMENTS = Cause(
    "wrong-arguments",
    (_("The program does not accept the arguments that the config gives it."),),
    (
        sign(
            r"""
            (?:unknown|unrecognized|unrecognised|unsupported|invalid|bad|no such) (?:option|flag|shorthand flag)\b
            (?:unknown|unrecognized|unexpected extra) (?:arguments?|(?:sub)?command)\b
            unexpected argument '
            the following (?:required )?arguments (?:are required|were not provided)
            not enough non-option arguments
            too many arguments
            missing (?:required )?(?:argument|option|command)\b
            required (?:option|flag\(s\)) '.{1,80}?' not s
            flag provided but not defined
            no such command
            argument .{1,60}?: (?:invalid|expected)
            invalid value (?:'.{0,100}?' )?for '-
            err_parse_args_
            docker: invalid reference format
            'docker run' requires at least
            please provide .{1,60}? as a command-line argument
            only allowed for localhost or when --allow-http
            at least one .{1,40}?(?:directory|argument|path) (?:must be|is required)
            invalid (?:sub)?command
            provide a command to (?:run|invoke) with
            code eusage
            (?:option|flag|argument) '?--[\w-]{1,40}.{0,30}? (?:is required|requires|argument missing)
            error: --[\w-]{1,40} is required
            """,
            "tides-mcp: error: unrecognized arguments: --harbour",
        ),
        proof(
            r"unexpected argument '--native-tls'", "error: unexpected argument '--native-tls' found", topic="native-tls"
        ),
        sign(
            r"""
            (?:was|were|has been|have been) removed(?: in v?[\d.]{1,12})?\. use\s
            (?:--[\w-]{1,40}|<variable>)'? (?:option |flag )?(?:is no longer supported|(?:was|has been) removed)
            """,
            "TIDES_READ_ONLY was removed. Use TIDES_MODE=readonly instead.",
            topic="removed",
        ),
        proof(r"eunknownconfig", "npm error code EUNKNOWNCONFIG", topic="npm"),
        hint(r"usage:(?<![a-z]\susage:)\s", "Usage: tides-mcp <harbour> [options]"),
        likely(
            r"no time zone found with key",
            "ZoneInfoNotFoundError: 'No time zone found with key CEST'",
            topic="time-zone",
        ),
    ),
    (
        Advice(_("Give the server a time zone by its full name, such as Europe/Paris."), when="time-zone"),
        Advice(_("In the arguments, write --system-certs in place of --native-tls."), when="native-tls"),
        Advice(_("The server's new version has dropped a setting. Use the one that it names instead."), when="removed"),
        Advice(_("npm does not know an option. The server's own options go after the package's name."), when="npm"),
        Advice(_("Read that line of the log, and those around it: they usually say what the program expects.")),
        Advice(_('Compare "args" with the server\'s instructions. An option and its value are two separate items.')),
    ),
    rules(
        "foreign-option wrong-subcommand misplaced-option docker-option-after-image docker-variable-as-image "
        "nothing-to-start joined-arguments long-dash repeated-program shell-syntax split-path missing-server-argument"
    )
    + rules("placeholder stray-whitespace", subject="argument"),
    explains=("server-prints-to-stdout",),
    phase="start",
)

SERVER_PRINTS_TO_STDOUT = Cause(
    "server-prints-to-stdout",
    (_("The server prints ordinary text where the app expects only protocol messages."),),
    (
        hint(
            r"""
            unexpected token\s(?!'?<)[^\0]{1,80}?is not valid json
            unexpected token [^<\s]{1,3} in json at position
            unexpected non-whitespace character after json
            expected ',' or '\]' after array element in json
            failed to parse (?:message: '|jsonrpc message|json-rpc message)
            ignoring non-json (?:line|output)
            json parse error: unexpected (?:identifier|token)
            invalid character '.{1,4}' looking for beginning of value
            error reading from stream: serde error
            unhandled json from context_server
            invalid literal value, expected '2\.0'
            'code': 'invalid_union'…'jsonrpc'
            \] (?:syntaxerror: )?unexpected end of json input
            no number after minus sign in json
            unrecognized key\(s\) in object: '(?:timestamp|level|time|message|msg)'
            validation errors? for jsonrpcmessage
            expected property name or '\}' in json at position [12]\b
            failed to deserialize jsonrpcmessage
            non-json (?:output|data|text) (?:on|to|from) stdout
            invalid json: (?:expected value|trailing characters)
            """,
            "Unexpected token 'T', \"Tides ready\" is not valid JSON",
        ),
    ),
    (
        Advice(_("Look for a newer version of the server, or for an option of its own that makes it quiet.")),
        Advice(_('If the command is "npm run", start the server\'s script directly: npm prints lines of its own.')),
        Advice(_("Otherwise tell its author that it must write its messages to standard error, not standard output.")),
    ),
    rules("docker-terminal cmd-without-switch"),
    phase="lasting",
)

VARIABLE_MISSING = Cause(
    "variable-missing",
    (
        _("The server needs the variable {variable}, and did not get it."),
        _("The server needs a key or a setting, and did not get it."),
    ),
    (
        proof(
            r"""
            environment variable <variable> for mcp server '[^']{1,80}' is (?:not set|empty)
            missing environment variables: <variable>
            """,
            "Environment variable TIDES_TOKEN for MCP server 'tides' is not set",
            topic="outside",
        ),
        sign(
            rf"""
            <variable>'? (?:{_VARIABLE} )?{_ABSENT}
            {_VARIABLE}:? '?<variable>'? {_ABSENT}
            missing:?\s(?:the\s|required\s)?(?:{_VARIABLE}:?\s)?'?<variable>
            (?:please|must|or|:)\s(?:set|provide)\s(?:the\s|your\s|either\s)?(?:{_VARIABLE}:?\s)?'?<variable>
            required {_VARIABLE}:? '?<variable>
            no\s<variable> (?:{_VARIABLE} )?(?:found|set|provided)
            keyerror: '<variable>'
            missing (?:required )?{_VARIABLE}
            {_VARIABLE} {_ABSENT}
            (?:api.?key|access.token|api.token) {_ABSENT}
            (?:missing|no) api.?key
            validation errors? for \w{{0,40}}(?:settings|config)…field required
            unable to locate credentials
            command failed: printenv\s<variable>
            <variable>: (?:unbound variable|parameter (?:null or )?not set)
            {_VARIABLE} '\w{{1,40}}' {_ABSENT}
            setting the <variable>
            (?:token|key|credentials) (?:was |were )?not provided
            """,
            "Error: TIDES_API_KEY environment variable is required",
        ),
        hint(
            r"""
            missing required .{0,30}?(?:configuration|settings?|credentials)
            <variable>: (?:not set|missing|undefined)
            (?:token|secret|credentials) (?:is |are )?(?:required|missing|not (?:set|configured))
            no .{0,20}?(?:token|credentials) (?:was |were )?(?:provided|configured|found)
            """,
            "ValueError: Missing required database configuration",
        ),
        hint(
            r"""
            '\$\{(?:env:)?\w{1,60}\}'
            \(\$\{(?:env:)?\w{1,60}\}\)
            """,
            "Could not open the harbour '${HARBOUR}'",
            topic="unexpanded",
        ),
    ),
    (
        Advice(_("The error names further variables, which the server needs too: {others}")),
        Advice(_("The server's instructions say which value it needs, and where to get it."), when="!unexpanded"),
        Advice(
            _('In the config, add it to the server\'s "env". An app may not see the variables that a terminal has.'),
            when="!outside|unexpanded",
        ),
        Advice(_("The config refers to this variable, so set it before the app starts."), when="outside"),
        Advice(
            _("A reference to a variable reached the server as it is written. Set the variable, or write its value."),
            when="unexpanded",
        ),
        Advice(_("Kiro fills in only approved variables. Approve this one in its settings."), when="kiro"),
    ),
    rules("unexpanded-variable undefined-variable malformed-variable", "unexpanded")
    + rules("docker-env-not-passed", subject="variable")
    + rules("docker-option-after-image env-left-behind misnamed-variable"),
    (Cure(cures.missing_variable, answers.VALUE, "variable !outside", covers="one"),),
    explains=("wrong-arguments",),
)

STARTUP_TOO_SLOW = Cause(
    "startup-too-slow",
    (_("The server took longer to start than the app waits, often because it was still downloading."),),
    (
        sign(
            r"""
            downloading\s\S{1,100}\s\(
            (?:installed|prepared|added) \d{1,4} packages? in
            was not found and will be installed
            pulling (?:from|fs layer)
            building\s\S{1,100}==
            """,
            "Downloading numpy (16.0MiB)\nMCP error -32001: Request timed out",
            when="timeout",
        ),
        hint(r"downloading\s\S{1,100}\s\(", "Downloading numpy (16.0MiB)", when="!failure"),
        # The answer came, after the app had given up.
        sign(
            r"'requestid': 0, 'reason': '[^']{0,60}timed out'[^\0]{0,3000}?message from server",
            '{"requestId":0,"reason":"Request timed out"}\nMessage from server: id=0 result',
            phase="lasting",
        ),
        hint(
            r"add or adjust 'startup_timeout_sec'",
            "MCP client for `tides` timed out after 10 seconds. Add or adjust `startup_timeout_sec`",
        ),
        guess(
            r"""
            timed out
            deadline exceeded
            (?:request|connection) timeout
            waiting for server to respond
            """,
            "MCP error -32001: Request timed out",
        ),
    ),
    (
        Advice(_("Try once more: what was downloaded is kept, so a second start is faster.")),
        Advice(
            _("Run the server's command once by hand, so that it installs alone. When it goes quiet, press Ctrl+C.")
        ),
        Advice(_('In the server\'s entry, set "startup_timeout_sec" to 120.'), when="codex !server=codex_apps"),
        Advice(
            _("codex_apps is built into Codex. Do not give it an entry, which stops Codex from starting."),
            when="server=codex_apps",
        ),
        Advice(_("Set the variable MCP_TIMEOUT to 120000 before you start Claude Code."), when="claude-code"),
        Advice(
            _("If the app has a time-out setting for this server, raise it."), when="!codex|claude-code|claude-desktop"
        ),
    ),
    rules("timeout-unit"),
    (
        Cure(cures.longer("startup_timeout")),
        # In other apps this field limits only the calls to tools, or is already long.
        Cure(cures.longer("timeout"), when="opencode|kilo-code|cline|copilot-cli"),
        Cure(cures.longer("timeout", if_set=True), when="gemini-cli|goose|kiro"),
    ),
    phase="start",
)

PORT_IN_USE = Cause(
    "port-in-use",
    (
        _("The server wants port {port}, which another program holds, often a second copy of itself."),
        _("The server wants a port that another program holds, often a second copy of itself."),
    ),
    (
        proof(
            r"""
            eaddrinuse(?::? address already in use \S{0,45}:<port>)?
            address already in use
            port <port> is (?:already )?(?:in use|being used)
            error while attempting to bind on address
            port is already (?:allocated|in use)
            only one usage of each socket address
            \[(?:errno|winerror) 10048\]
            """,
            "Error: listen EADDRINUSE: address already in use :::3845",
        ),
    ),
    (
        Advice(_("Quit the app, and any other that uses this server. If in doubt, restart the computer.")),
        Advice(_("The next command shows which program holds the port."), ("lsof", "-i", ":{port}"), "!windows"),
        Advice(_("If it comes back, look for a newer version of the server, or for its setting for another port.")),
    ),
    explains=("file-locked",),
)

CONSOLE_ENCODING = Cause(
    "console-encoding",
    (_("The server handles a character that the computer's text encoding lacks."),),
    (
        proof(
            r"'(?:gbk|charmap|cp\d{3,4}|ascii|big5|shift_jis|euc_kr|mbcs|latin-1)' codec can't (?:en|de)code",
            "UnicodeEncodeError: 'gbk' codec can't encode character",
        ),
    ),
    (
        Advice(_('In the server\'s "env", set PYTHONIOENCODING to utf-8, and PYTHONUTF8 to 1.')),
        Advice(_("Look for a newer version of the server: its author may have mended this.")),
    ),
    cures=(Cure(cures.variables(PYTHONIOENCODING="utf-8", PYTHONUTF8="1")),),
)

SERVER_BUG = Cause(
    "server-bug",
    (_("The server stops on a fault in its own release."),),
    (
        likely(
            r"""
            (?:to|not) (?:auto-)?(?:find|detect|determine|locate) (?:the |its )?(?:server|package|install\w{0,5}) root
            (?:__dirname|__filename|require|exports) is not defined in es module scope
            dynamic require of '[^']{1,80}' is not supported
            import: (?:command )?not found
            syntax error near unexpected token
            nameerror: name '\w{1,60}' is not defined
            (?:indentation|unboundlocal)error:
            coroutine 'main' was never awaited
            most likely due to a circular import
            already running asyncio in this thread
            unsupported url type '(?:workspace|catalog):
            """,
            "ReferenceError: __dirname is not defined in ES module scope",
        ),
        proof(
            r"'; '[\w.]{1,60}' is not a package",
            "No module named 'mcp.server'; 'mcp' is not a package",
            topic="hidden",
            message=_(
                "A file beside the server's script has the name of a package that it needs, and hides that package."
            ),
        ),
    ),
    (
        Advice(_("Rename the file that the error says is not a package, such as mcp.py."), when="hidden"),
        Advice(_("Look for a newer version of the server: its author may have mended this."), when="!hidden"),
        Advice(_("Otherwise tell the server's author, and go back to a version that worked."), when="!hidden"),
    ),
    explains=("dependency-missing", "dependency-incompatible"),
    phase="start",
)
