"""A service wants to know who is asking, and that goes wrong."""

from __future__ import annotations

from mcpconf.diagnosis.causes.kit import (
    Advice,
    Cause,
    _,
    connection_events,
    likely,
    proof,
    rules,
    sign,
)

AUTH_REJECTED = Cause(
    "auth-rejected",
    (_("The service wants you to sign in, or refused the key that it was given."),),
    (
        likely(
            rf"""
            {connection_events.STATUS}40[13]\b
            40[13]:? \(?(?:unauthorized|forbidden)
            unauthori[sz]ed(?:error|\b)
            40[13] status (?:sending|connecting)
            posting to endpoint: forbidden
            auth(?:entication|orization)? failed
            """,
            "Error POSTing to endpoint (HTTP 401): Unauthorized",
        ),
        sign(
            r"""
            'code':'auth_required'
            please navigate to: http
            """,
            '{"error":{"code":"auth_required","message":"Error POSTing to endpoint"}}',
            topic="inspector",
        ),
        sign(
            r"""
            rejected the configured authorization header
            www-authenticate: bearer
            (?:needs|requires) (?:authentication|authorization|login|auth\b)
            auth(?:entication|orization)? (?:is )?required(?!: set\s)
            is not logged in
            invalid.(?:token|grant|client|api.?key|credentials|access.token|bearer.token)
            insufficient.scope
            token (?:is |has )?(?:not active|expired|invalid|been revoked)
            token refresh failed
            bad credentials
            authorization header is (?:badly formatted|missing|required|invalid)
            (?:expired|revoked) (?:access |oauth |api )?(?:token|key)
            not authenticated
            please re-?authenticate
            (?:missing|invalid)(?: required| or invalid)? authorization header
            """,
            'Error POSTing to endpoint: {"error": "invalid_token"}',
        ),
        proof(
            r"npm (?:error|err!) code (?:e401|eneedauth)",
            "npm error code E401",
            topic="npm",
            connection="failed",
            message=_("The package registry refused npm's own login, so the server was never fetched."),
        ),
    ),
    (
        Advice(_("Renew the token in your .npmrc file, or remove it if the package is public."), when="npm"),
        Advice(
            _(
                "If the server has you sign in, run the test again without --stored-auth-only. "
                "It then opens your browser, and keeps the sign-in for itself."
            ),
            when="inspector !npm",
        ),
        Advice(
            _("If you sign in to this server, sign out of it in the app's MCP settings, and sign in again."),
            when="!npm",
        ),
        Advice(_("Type /mcp in the app, pick the server and sign in."), when="claude-code !npm"),
        Advice(_("Type /mcp auth and the server's name in the app."), when="gemini-cli|qwen-code !npm"),
        Advice(_("Type this and press Enter, to sign in."), ("codex", "mcp", "login", "{server}"), "codex !npm"),
        Advice(_("Type this and press Enter, to sign in."), ("opencode", "mcp", "auth", "{server}"), "opencode !npm"),
        Advice(
            _(
                "If it takes a key, check that the key has not expired and has the rights that the server needs. "
                'In an Authorization header, it usually follows "Bearer" and a space.'
            ),
            when="!npm",
        ),
    ),
    rules("authorization-without-scheme mcp-remote-header", "!npm")
    + rules("placeholder unexpanded-variable malformed-variable", "!npm", subject="credential"),
    explains=("wrong-url-or-transport",),
    connection="needs-auth",
)

OAUTH_REGISTRATION_UNSUPPORTED = Cause(
    "oauth-registration-unsupported",
    (_("The service does not let an app register itself for signing in."),),
    (
        proof(
            r"""
            not support (?:dynamic|automatic) client registration
            dynamic (?:client )?registration (?:is )?(?:not supported|failed|unsupported|disabled)
            no client id provided and dynamic
            client registration failed
            needs client registration
            """,
            "Incompatible auth server: does not support dynamic client registration",
            connection="needs-auth",
        ),
        # A server that only wants a key answers 401, and the app then tries to sign in.
        likely(r"dynamic client registration rejected", "Dynamic Client Registration rejected (HTTP 404)"),
        likely(
            r"""
            invalid.?client.?metadata
            at (?:async )?registerclient\s
            """,
            "InvalidClientMetadataError: Requested scopes are not valid",
            connection="needs-auth",
        ),
    ),
    (
        Advice(
            _("If the service offers a personal key, create one, and give it in a header, as its instructions say.")
        ),
        Advice(
            _("Otherwise register an app with the service, and give its client id in this server's OAuth settings.")
        ),
    ),
    explains=("auth-rejected", "wrong-url-or-transport"),
)

OAUTH_EXCHANGE_FAILED = Cause(
    "oauth-exchange-failed",
    (_("The sign-in began, but the app and the service did not complete it."),),
    (
        sign(
            r"""
            failed to handle oauth callback
            (?:token|code) exchange (?:failed|error)
            (?:failed to|could not|error) exchang\w{1,3} (?:the )?(?:oauth |authorization |auth )?(?:code|token)
            oauth provider returned
            oauth (?:callback|flow) (?:failed|error|timed out)
            (?:invalid|mismatch\w{0,3}) (?:oauth )?(?:redirect.?uri|code.?verifier|state parameter)
            (?:redirect.?uri|oauth state|csrf state|pkce).(?:mismatch|does not match|verification failed|is not allowed)
            no code verifier saved
            client information is required when exchanging
            failed to parse (?:the )?token response
            """,
            "failed to handle OAuth callback: OAuth token exchange failed",
        ),
        likely(r"authorization with the mcp server failed", "Authorization with the MCP server failed."),
    ),
    (
        Advice(_("Update the app, and mcp-remote if the entry uses it. Then sign out of the server, and in again.")),
        Advice(
            _("If the service offers a personal key, create one, and give it in a header, as its instructions say.")
        ),
        Advice(_("Otherwise tell whoever runs the server: its sign-in, or a filter against bots, may bar the app.")),
    ),
    explains=("auth-rejected", "wrong-url-or-transport", "server-prints-to-stdout"),
    connection="needs-auth",
)

OAUTH_DISCOVERY_FAILED = Cause(
    "oauth-discovery-failed",
    (_("The app cannot find out where to sign in, or the server names another address than the one in the config."),),
    (
        sign(
            r"""
            no authorization support detected
            protected resource .{1,300}? does not match
            (?:failed to|could not) (?:discover|fetch|load) .{0,30}?(?:oauth|authorization server|resource) metadata
            (?:oauth|metadata) discovery (?:failed|error)
            does not implement oauth 2\.0 protected resource metadata
            trying to load (?:well-known )?(?:oauth|openid)
            issuer (?:mismatch|does not match)
            metadata error: failed to
            """,
            "Protected resource http://localhost:3845/mcp does not match expected http://127.0.0.1:3845/mcp",
        ),
    ),
    (
        Advice(_('Write the address exactly as the server gives it: "localhost" and "127.0.0.1" are not the same.')),
        Advice(_("Update the app, which may not yet know how this server announces its sign-in.")),
        Advice(
            _("If the service offers a personal key, create one, and give it in a header, as its instructions say.")
        ),
    ),
    explains=("auth-rejected", "wrong-url-or-transport"),
    connection="needs-auth",
)
