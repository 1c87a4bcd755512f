"""The server's package, or one that it needs, cannot be fetched or loaded."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.diagnosis import answers, cures
from mcpconf.diagnosis.cause import Cause, Cure, Step, hint, proof, rules, sign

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
        Step(_("The package exists, but has no program of that name to run."), when="no-program"),
        Step(_("Compare the name and the version in the config with the server's own instructions, letter by letter.")),
        Step(_("Check the launcher too: npx fetches from npm, and uvx from PyPI. Do not guess a similar name.")),
        Step(_("If they agree, the package may be private or withdrawn. Ask its author."), when="!no-program"),
    ),
    rules(
        "wrong-package wrong-launcher impossible-package-name uvx-program-name placeholder "
        "joined-arguments repeated-program"
    ),
    (Cure(cures.package, answers.PACKAGE, "!no-program"),),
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
            {_NPM} (?:code )?(?:enotempty|ecompromised|eintegrity)
            {_NPM} (?:path|enoent) .{{0,300}}?/_npx/\w{{1,20}}/package\.json
            tar_entry_error…/_npx/
            enoent: no such file or directory, \w{{1,9}} '[^']{{0,200}}?/_npx/\w{{1,20}}/package\.json
            """,
            "Error: Cannot find module '/home/ada/.npm/_npx/0a1b/node_modules/tides-mcp/index.js'",
        ),
    ),
    (
        Step(_("Quit the app.")),
        Step(_('In the Finder, choose "Go", then "Go to Folder", and enter ~/.npm'), when="macos"),
        Step(_("In the file manager, press Ctrl+L and enter ~/.npm"), when="linux"),
        Step(_("In File Explorer, click the address bar and enter %LOCALAPPDATA%\\npm-cache"), when="windows"),
        Step(_('Delete the folder "_npx" there. It holds only downloads, which npx fetches again.')),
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
    ),
    (
        Step(_("Quit the app, and any other that uses this server. If in doubt, restart the computer.")),
        Step(_("Run the server's command once by hand, so that it installs alone. When it goes quiet, press Ctrl+C.")),
    ),
    explains=("permission-denied",),
)

APPDATA_NOT_SET = Cause(
    "appdata-not-set",
    (_("The app does not pass the variable APPDATA on, so npm looks for its folder in the wrong place."),),
    (proof(r"/\$\{appdata\}", "npm error path C:\\Apps\\Chat\\${APPDATA}"),),
    (
        Step(_("Type this and press Enter. It prints a folder."), ("cmd", "/c", "echo", "%APPDATA%")),
        Step(
            _('In the server\'s "env", set APPDATA to that folder. Between double quotes, type each backslash twice.')
        ),
    ),
    cures=(Cure(cures.variable("APPDATA"), answers.APPDATA),),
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
            no module named '?<package>
            modulenotfounderror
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
            """,
            "tides: error while loading shared libraries: libtide.so.1",
        ),
    ),
    (
        Step(
            _(
                "The app probably starts another Python than the one in which the server was installed. If the "
                "server's folder has a .venv folder, write the full path of the Python in it as the command."
            ),
            when="python",
        ),
        Step(_("That Python is .venv/bin/python."), when="python !windows"),
        Step(_("That Python is .venv\\Scripts\\python.exe."), when="python windows"),
        Step(
            _("Type cd, a space and the server's folder, and press Enter. Then type this, to install what it needs."),
            ("npm", "install"),
            "node",
        ),
        Step(_("Otherwise go through the server's installation instructions again, and install all that they list.")),
    ),
    rules("not-a-module uv-without-folder", "python"),
    (Cure(cures.full_path, answers.INTERPRETER, "python program=python"),),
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
            could not locate the bindings file
            invalid elf header
            """,
            "The module 'tides.node' was compiled against a different Node.js version",
            topic="binary",
        ),
        sign(
            r"""
            importerror: cannot import name
            __init__\(\) got an unexpected keyword argument
            does not provide an export named
            err_package_path_not_exported
            attributeerror: module '[\w.]{1,80}' has no attribute
            doesn't have a source distribution or wheel for
            has no wheels with a matching
            binary incompatibility
            is newer than pyo3's maximum
            version 'glibc(?:xx)?_[\d.]{1,10}' not found
            """,
            "ImportError: cannot import name 'Tide' from 'tidelib'",
        ),
    ),
    (
        Step(_("Look for a newer version of the server: its author may have mended this.")),
        Step(
            _(
                "It was written for version 1 of the MCP library. "
                'With uvx, put "--with" and "mcp<2" first in the arguments.'
            ),
            when="sdk",
        ),
        Step(
            _("Type cd, a space and the server's folder, and press Enter. Then type this, to rebuild its packages."),
            ("npm", "rebuild"),
            "binary",
        ),
        Step(
            _("The app must start the same Node.js that built them: write its full path as the command."), when="binary"
        ),
        Step(_("Otherwise tell the server's author, and go back to a version that worked."), when="!sdk|binary"),
    ),
    cures=(Cure(cures.uvx_option("--with", "mcp<2"), when="sdk"),),
    explains=("dependency-missing",),
)
