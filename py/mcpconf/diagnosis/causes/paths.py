"""A file or a folder is absent, or out of reach."""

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

PATH_NOT_FOUND = Cause(
    "path-not-found",
    (_("A file or a folder that the server needs is not where it looks."),),
    (
        proof(
            r"""
            cannot find module '[^\0]{1,1200}?requirestack: \[\]
            can't open file '
            unable to access jarfile
            failed to spawn: '?[^\s']{1,260}\.py\b
            could not open input file:
            error: module not found '(?:file:|[a-z]:)?/
            """,
            "python3: can't open file '/srv/tides/server.py': [Errno 2] No such file or directory",
            topic="script",
        ),
        sign(
            r"cannot find module '(?:[a-z]:)?/(?![^']{0,300}node_modules/[^']{1,200}' imported)"
            r"[^\n]{1,300}?'(?=\s|$)(?!\srequire\sstack)",
            "Error: Cannot find module '/srv/tides/build/index.js'",
            topic="script",
        ),
        sign(
            r"""
            enoent: no such file or directory, (?!posix_spawn|uv_spawn)\w
            error accessing directory
            none of the specified directories are accessible
            filenotfounderror: \[errno 2\](?! no such file or directory: '(?:npx|uvx?|node|docker|python3?)')
            nosuchpatherror
            (?:directory|folder|path|file|cwd) (?:'[^']{1,260}' |/\S{1,260} )?does not exist
            no 'pyproject\.toml' found
            bind source path does not exist
            mounts denied
            error: (?:file|directory|folder|path) not found
            invalidgitrepositoryerror|is not a valid git repository
            (?:provided file path|project file) does not exist
            \[winerror 3\]
            enotdir|notadirectoryerror
            (?:open|stat|chdir)\s\S{1,260}: no such file
            the directory name is invalid
            os error 267
            """,
            "Error: ENOENT: no such file or directory, stat '/home/ada/Tides'",
        ),
        # uv says no more than this of a folder given with --directory.
        sign(
            r"(?:^|\]\s|stderr:\s)error: (?:no such file or directory|the system cannot find.{1,20}?) \(os error",
            "error: No such file or directory (os error 2)",
        ),
        hint(
            r"no such file or directory|cannot find the (?:file|path) specified",
            "sh: /srv/tides/start.sh: No such file or directory",
        ),
        likely(
            r"""
            missing script: '
            error: script not found '
            unable to open database file
            (?:keys?|credentials?|config(?:uration)?) file not found
            """,
            'npm error Missing script: "start"',
        ),
    ),
    (
        Advice(_("Find the path on that line of the log, and check that it exists, exactly as it is written there.")),
        Advice(
            _("In the config, write each path in full, with no ~ and no quotes inside it. The app starts elsewhere."),
        ),
        Advice(_("If you downloaded the server's source, build it first, as its instructions say."), when="script"),
        Advice(
            _("If the path is not one of yours, the server expects another working folder. Tell its author."),
            when="!script",
        ),
    ),
    rules(
        "placeholder unexpanded-tilde unexpanded-variable control-character-in-path split-path relative-path "
        "path-without-backslashes path-across-wsl docker-path-not-mounted path-for-other-system "
        "cmd-quoting",
        subject="path",
    )
    + rules("uv-without-folder"),
    (Cure(cures.script_path, answers.SCRIPT_PATH, "script", covers="one"),),
    phase="start",
)

PERMISSION_DENIED = Cause(
    "permission-denied",
    (_("The system refused the server access to a file or a folder."),),
    (
        proof(
            r"""
            cache folder contains root-owned files
            eacces…/\.npm/
            """,
            "npm error Your cache folder contains root-owned files",
            topic="npm",
        ),
        proof(
            r"permission denied while trying to connect to the docker",
            "permission denied while trying to connect to the Docker daemon socket",
            topic="docker",
        ),
        proof(
            r"spawn\s.{0,260}?eacces|eacces: permission denied, posix_spawn",
            "Error: spawn /srv/tides/start.sh EACCES",
            topic="program",
        ),
        proof(
            r"can't open file '.{1,300}?\[errno (?:1|13)\]",
            "python3: can't open file '/Users/ada/Documents/tides.py': [Errno 1] Operation not permitted",
        ),
        sign(
            r"""
            eacces\b
            eperm\b
            erofs\b
            permissionerror
            permission denied(?! \(publickey)
            operation not permitted
            read-only file system
            access is denied
            \[winerror 5\]
            \(os error (?:5|13|30)\)
            attempt to write a readonly database
            application control policy has blocked
            """,
            "OSError: [Errno 30] Read-only file system: 'cache'",
        ),
    ),
    (
        Advice(
            _("npm's folder belongs to another user, often after sudo. Delete or rename the .npm folder in your home."),
            when="npm",
        ),
        Advice(
            _('Your account may not use Docker. Ask the administrator to add it to the "docker" group.'), when="docker"
        ),
        Advice(_("The command must be a program that you may run, not a folder or a plain script."), when="program"),
        Advice(
            _(
                "macOS keeps apps out of Documents, Desktop and Downloads. Move the server's folder elsewhere, or let "
                'the app in under System Settings, "Privacy & Security", "Files & Folders".'
            ),
            when="macos !npm|docker",
        ),
        Advice(
            _("Find the path on that line of the log. Give the server a folder of your own instead, by its full path."),
            when="!npm|docker|program",
        ),
        Advice(_("Do not run the app or the server as an administrator to get round this.")),
    ),
    rules("script-as-command", "program") + rules("relative-path", "!npm|docker|program", subject="path"),
    explains=("path-not-found", "docker-not-running"),
)
