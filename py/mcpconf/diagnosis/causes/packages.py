"""The server's package, or one that it needs, cannot be fetched or loaded."""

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

_NPM = "npm (?:error|err!)"

PACKAGE_NOT_FOUND = Cause(
    "package-not-found",
    (
        _('The registry does not have the package "{package}", or not in that version.'),
        _("The registry does not have the server's package, or not in that version."),
    ),
    (
        proof(
            rf"""
            {_NPM} (?:code )?(?:e404|404|etarget|enoversions|einvalidpackagename|einvalidtagname)
            '<package>@[^\s']{{1,40}}' is not in (?:this|the npm) registry
            no matching version found for <package>
            no versions available for <package>
            because\s<package>\swas not found in the package registry
            was not found in the package registry
            there (?:is no version|are no versions) of\s<package>
            no matching distribution found for <package>
            could not find a version that satisfies the requirement
            err_pnpm_(?:fetch_404|no_matching_version)
            error: get https://\S{{1,200}} - 404
            """,
            "npm error 404  'tides-mpc@*' is not in this registry.",
        ),
        sign(
            r"""
            could not determine executable to run
            an executable named '[^']{1,100}' is not provided by
            does not provide any executables
            """,
            "npm error could not determine executable to run",
            topic="no-program",
        ),
    ),
    (
        Advice(_("The package exists, but has no program of that name to run."), when="no-program"),
        Advice(
            _("Compare the name and the version in the config with the server's own instructions, letter by letter.")
        ),
        Advice(_("Check the launcher too: npx fetches from npm, and uvx from PyPI. Do not guess a similar name.")),
        Advice(_("If they agree, the package may be private or withdrawn. Ask its author."), when="!no-program"),
    ),
    rules("wrong-package wrong-launcher impossible-package-name uvx-program-name repeated-program")
    + rules("placeholder joined-arguments", subject="package"),
    (Cure(cures.package, answers.PACKAGE, "!no-program", covers="one"),),
    explains=("auth-rejected", "wrong-url-or-transport"),
)

NPX_CACHE_BROKEN = Cause(
    "npx-cache-broken",
    (_("npx kept a half-installed copy of the server, and starts that each time."),),
    (
        proof(
            rf"""
            cannot find (?:module|package) '[^']{{0,200}}?/_npx/
            cannot find (?:module|package) '[^']{{1,200}}' (?:imported from|require stack: -) .{{0,200}}?/_npx/
            enotempty…/_npx/
            err_module_not_found', (?:url|path): '[^']{{0,200}}?/_npx/
            code: 'module_not_found', (?:path: '|requirestack: \[ ')[^']{{0,200}}?/_npx/
            {_NPM} (?:code )?(?:enotempty|ecompromised|eintegrity)
            {_NPM} (?:path|enoent) .{{0,300}}?/_npx/\w{{1,20}}/package\.json
            tar_entry_error…/_npx/
            enoent: no such file or directory, \w{{1,9}} '[^']{{0,200}}?/_npx/\w{{1,20}}/package\.json
            """,
            "Error: Cannot find module '/home/ada/.npm/_npx/0a1b/node_modules/tides-mcp/index.js'",
        ),
    ),
    (
        Advice(_("Quit the app.")),
        Advice(_('In the Finder, choose "Go", then "Go to Folder", and enter ~/.npm'), when="macos"),
        Advice(_("In the file manager, press Ctrl+L and enter ~/.npm"), when="linux"),
        Advice(_("In File Explorer, click the address bar and enter %LOCALAPPDATA%\\npm-cache"), when="windows"),
        Advice(_('Delete the folder "_npx" there. It holds only downloads, which npx fetches again.')),
    ),
    explains=("dependency-missing", "path-not-found"),
)

FILE_LOCKED = Cause(
    "file-locked",
    (_("A file that the install needs is held by another program, often a second copy of the same server."),),
    (
        proof(
            r"""
            being used by another process
            \[winerror 32\]
            ebusy: resource busy or locked
            code ebusy
            text file busy
            failed to acquire lock
            """,
            "error: failed to remove file: it is being used by another process. (os error 32)",
        ),
        # Elsewhere, this number is a broken pipe.
        sign(
            r"\(os error 32\)(?<!pipe\s\(os\serror\s32\))",
            "Le processus ne peut pas accéder au fichier. (os error 32)",
            when="!linux|macos",
        ),
        hint(
            r"""
            database is locked
            """,
            "sqlite3.OperationalError: database is locked",
        ),
    ),
    (
        Advice(_("Quit the app, and any other that uses this server. If in doubt, restart the computer.")),
        Advice(
            _("Run the server's command once by hand, so that it installs alone. When it goes quiet, press Ctrl+C.")
        ),
    ),
    explains=("permission-denied",),
)

APPDATA_NOT_SET = Cause(
    "appdata-not-set",
    (_("The app does not pass the variable APPDATA on, so npm looks for its folder in the wrong place."),),
    (proof(r"/\$\{appdata\}", "npm error path C:\\Apps\\Chat\\${APPDATA}"),),
    (
        Advice(_("Type this and press Enter. It prints a folder."), ("cmd", "/c", "echo", "%APPDATA%")),
        Advice(
            _('In the server\'s "env", set APPDATA to that folder. Between double quotes, type each backslash twice.')
        ),
    ),
    cures=(Cure(cures.variable("APPDATA"), answers.APPDATA, covers="program"),),
    explains=("path-not-found",),
)

DEPENDENCY_MISSING = Cause(
    "dependency-missing",
    (
        _('The server needs "{package}", which is not installed where it runs.'),
        _("The server needs a package that is not installed where it runs."),
    ),
    (
        sign(
            r"""
            no module named '?+(?!\s?'?tzdata\.zoneinfo\.)<package>
            modulenotfounderror(?!: no module named 'tzdata\.zoneinfo\.)
            packagenotfounderror
            importerror: .{0,120}?(?:is not installed|pip install)
            """,
            "ModuleNotFoundError: No module named 'httpx'",
            topic="python",
        ),
        sign(
            r"""
            cannot find (?:module|package) '(?![a-z]:/)<package>[^']{0,200}'
            cannot find module '[^']{1,300}' require stack:
            cannot find module '[^']{0,300}?/node_modules/[^']{1,200}' imported from
            """,
            "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod' imported from /srv/tides/index.js",
            topic="node",
        ),
        hint(
            r"""
            error while loading shared libraries
            library not loaded:
            dll load failed
            executable doesn't exist at
            run 'npx playwright install
            you must install or update \.net
            """,
            "tides: error while loading shared libraries: libtide.so.1",
        ),
    ),
    (
        Advice(
            _(
                "The app probably starts another Python than the one in which the server was installed. If the "
                "server's folder has a .venv folder, write the full path of the Python in it as the command."
            ),
            when="python",
        ),
        Advice(_("That Python is .venv/bin/python."), when="python !windows"),
        Advice(_("That Python is .venv\\Scripts\\python.exe."), when="python windows"),
        Advice(
            _("Type cd, a space and the server's folder, and press Enter. Then type this, to install what it needs."),
            ("npm", "install"),
            "node",
        ),
        Advice(_("Otherwise go through the server's installation instructions again, and install all that they list.")),
    ),
    rules("not-a-module uv-without-folder", "python"),
    (Cure(cures.full_path, answers.INTERPRETER, "python program=python", covers="one"),),
)

DEPENDENCY_INCOMPATIBLE = Cause(
    "dependency-incompatible",
    (_("A package that the server needs is installed in a version that does not fit it."),),
    (
        proof(
            r"""
            no module named 'mcp\.server\.fastmcp
            this is mcp 2\.
            cannot import name '(?:mcperror|fastmcp)' from 'mcp[.']
            'server' object has no attribute '(?:list_tools|call_tool|list_resources|list_prompts)'
            """,
            "AttributeError: 'Server' object has no attribute 'list_tools'",
            topic="sdk",
        ),
        proof(
            r"""
            compiled against a different node
            node_module_version \d
            err_dlopen_failed
            incompatible architecture \(have
            invalid elf header
            """,
            "The module 'tides.node' was compiled against a different Node.js version",
            topic="binary",
        ),
        proof(
            r"could not locate the bindings file…/_npx/",
            "Could not locate the bindings file. Tried: /home/ada/.npm/_npx/0a1b/node_modules/tides/tides.node",
            topic="unbuilt",
        ),
        sign(r"could not locate the bindings file", "Could not locate the bindings file.", topic="binary"),
        sign(
            r"""
            importerror: cannot import name(?!.{0,100}partially initialized)
            __init__\(\) got an unexpected keyword argument
            does not provide an export named
            err_package_path_not_exported
            attributeerror: module '[\w.]{1,80}' has no attribute
            doesn't have a source distribution or wheel for
            has no wheels with a matching
            binary incompatibility
            version 'glibc(?:xx)?_[\d.]{1,10}' not found
            """,
            "ImportError: cannot import name 'Tide' from 'tidelib'",
        ),
        likely(
            r"""
            no solution found when resolving…depends on…unsatisfiable
            \._parse is not a function|\._zod\b|reading '_zod'
            \(\) no longer accepts
            code eresolve
            cannot find native binding
            cannot specify both default and default_factory
            server does not support completions
            """,
            "TypeError: keyValidator._parse is not a function",
        ),
    ),
    (
        Advice(_("Look for a newer version of the server: its author may have mended this.")),
        Advice(
            _(
                "It was written for version 1 of the MCP library. "
                'With uvx, put "--with" and "mcp<2" first in the arguments.'
            ),
            when="sdk",
        ),
        Advice(
            _("Type cd, a space and the server's folder, and press Enter. Then type this, to rebuild its packages."),
            ("npm", "rebuild"),
            "binary",
        ),
        Advice(
            _("The app must start the same Node.js that built them: write its full path as the command."), when="binary"
        ),
        Advice(
            _(
                "npm 12 skips a package's build unless you allow it. If you trust the package that the error names, "
                "put --allow-scripts=NAME, with its name, first in the arguments."
            ),
            when="unbuilt",
        ),
        Advice(_('Then delete the folder "_npx" that the error names, so that npx installs anew.'), when="unbuilt"),
        Advice(_("Otherwise tell the server's author, and go back to a version that worked."), when="!sdk|binary"),
    ),
    cures=(Cure(cures.uvx_option("--with", "mcp<2"), when="sdk"),),
    explains=("dependency-missing",),
)

BUILD_FAILED = Cause(
    "build-failed",
    (_("A package that the server needs has no ready-made form for this computer, and building it failed."),),
    (
        sign(
            r"""
            call to '[\w.:]{1,80}build_(?:wheel|editable)' failed
            the build backend returned an error
            failed (?:to build|building) (?:wheel for |installable wheels|')
            failed to download and build '(?![^']{0,200}git\+)
            could not build wheels for
            metadata-generation-failed
            microsoft visual c\+\+ [\d.]{1,6} (?:or greater )?is required
            (?:can't|cannot|could not) find rust compiler
            linker '[\w.]{1,20}' not found
            """,
            "Call to `maturin.build_wheel` failed (exit code: 1)",
            topic="python",
        ),
        sign(r"gyp err! (?:build|configure|find|stack)", "npm error gyp ERR! build error", topic="node"),
    ),
    (
        Advice(_("Look for a newer version of the server: its author may have mended this.")),
        Advice(
            _(
                "An older Python has more ready-made packages. "
                'With uvx, put "--python" and "{version}" first in the arguments.'
            ),
            when="python",
        ),
        Advice(
            _("Otherwise install Node.js 24, and write the full path of its npx or node as the command."), when="node"
        ),
        Advice(_("Or install the build tools that the error names, and try again.")),
    ),
    cures=(Cure(cures.uvx_python, when="python"),),
    explains=("dependency-missing", "path-not-found", "program-not-found", "startup-too-slow", "wrong-arguments"),
)

GIT_FETCH_FAILED = Cause(
    "git-fetch-failed",
    (_("The server's source could not be fetched with Git."),),
    (
        sign(
            rf"""
            git operation failed
            failed to (?:clone|fetch) into:
            failed to fetch (?:branch|commit|tag)
            {_NPM} (?:an unknown git error|command git\s)
            could not read from remote repository
            fatal: repository '[^']{{1,300}}' not found
            """,
            "Failed to download and build `tides @ git+https://git.example/tides`\n  Git operation failed",
        ),
    ),
    (
        Advice(_("Type this and press Enter. If it prints no version, install Git."), ("git", "--version")),
        Advice(_("Check that the address in the config, with any branch after it, opens in your browser.")),
        Advice(_("If the server is also published as a package, use that in place of the address.")),
    ),
    explains=("build-failed", "auth-rejected", "permission-denied", "path-not-found"),
)

SOURCE_REFUSED = Cause(
    "source-refused",
    (_("By default, npm 12 refuses to install a server from a Git repository or from a file's address."),),
    (
        proof(r"eallowgit", "npm error code EALLOWGIT", topic="git"),
        proof(r"eallowremote", "npm error code EALLOWREMOTE", topic="remote"),
    ),
    (
        Advice(_("If the server is also published as a package, use that in place of the address.")),
        Advice(_("Otherwise, if you trust that source, put --allow-git=all first in the arguments."), when="git"),
        Advice(_("Otherwise, if you trust that source, put --allow-remote=all first in the arguments."), when="remote"),
    ),
)
