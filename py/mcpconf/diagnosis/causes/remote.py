"""A server at an address cannot be reached, or refuses."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.diagnosis import answers, cures
from mcpconf.diagnosis.cause import Cause, Cure, Step, hint, proof, rules, sign

_STATUS = r"(?:http(?:/[\d.]{1,3})?|status(?: code)?|error|code|returned)'?:? [('=]?"

AUTH_REJECTED = Cause(
    "auth-rejected",
    (_("The service wants you to sign in, or refused the key that it was given."),),
    (
        sign(
            rf"""
            {_STATUS}40[13]\b
            40[13]:? \(?(?:unauthorized|forbidden)
            unauthori[sz]ed(?:error|\b)
            (?:needs|requires) (?:authentication|authorization|login|auth\b)
            auth(?:entication|orization)? (?:is )?(?:required|failed)
            is not logged in
            invalid.(?:token|grant|client|api.?key|credentials|access.token|bearer.token)
            insufficient.scope
            token (?:is |has )?(?:not active|expired|invalid|been revoked)
            token refresh failed
            bad credentials
            authorization with the mcp server failed
            authorization header is (?:badly formatted|missing|required|invalid)
            40[13] status (?:sending|connecting)
            (?:expired|revoked) (?:access |oauth |api )?(?:token|key)
            not authenticated
            (?:missing|invalid)(?: required| or invalid)? authorization header
            """,
            "Error POSTing to endpoint (HTTP 401): Unauthorized",
        ),
    ),
    (
        Step(_("If you sign in to this server, sign out of it in the app's MCP settings, and sign in again.")),
        Step(_("Type /mcp in the app, pick the server and sign in."), when="claude-code"),
        Step(_("Type /mcp auth and the server's name in the app."), when="gemini-cli|qwen-code"),
        Step(_("Type this and press Enter, to sign in."), ("codex", "mcp", "login", "{server}"), "codex"),
        Step(_("Type this and press Enter, to sign in."), ("opencode", "mcp", "auth", "{server}"), "opencode"),
        Step(
            _(
                "If it takes a key, check that the key has not expired and has the rights that the server needs. "
                'In an Authorization header, it usually follows "Bearer" and a space.'
            )
        ),
    ),
    rules("placeholder authorization-without-scheme mcp-remote-header unexpanded-variable malformed-variable"),
    explains=("wrong-url-or-transport",),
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
            """,
            "Incompatible auth server: does not support dynamic client registration",
        ),
    ),
    (
        Step(_("If the service offers a personal key, create one, and give it in a header, as its instructions say.")),
        Step(_("Otherwise register an app with the service, and give its client id in this server's OAuth settings.")),
    ),
    explains=("auth-rejected", "wrong-url-or-transport"),
)

WRONG_URL_OR_TRANSPORT = Cause(
    "wrong-url-or-transport",
    (_("Something answers at that address, but not as an MCP server of the kind that the app expects."),),
    (
        sign(
            r"""
            non-200 status code \((?:40[0456]|41[05])\)
            posting to endpoint \(http (?:40[0456]|41[05])\)
            40[0456] status (?:sending|connecting)
            (?:invalid|unexpected|unsupported) content.?type
            expected .{0,40}?content.type.{0,40}?text/event-stream
            cannot (?:post|get) /
            405:? \(?method not allowed
            unexpected token '?<
            invalid character '<'
            mcp endpoint not found
            endpoint origin does not match
            (?:open sse stream|posting to endpoint): (?:not found|method not allowed|bad request|<html|<!doctype)
            no valid session id|missing session id
            client must accept (?:both )?(?:application/json|text/event-stream)
            sse (?:transport|endpoint) (?:is |has been )?(?:deprecated|removed|no longer)
            """,
            "SSE error: Non-200 status code (405)",
        ),
        hint(
            rf"""
            {_STATUS}40[456]\b
            404:? \(?not found
            method not allowed
            <!doctype html
            """,
            "Connection failed: HTTP 404",
        ),
    ),
    (
        Step(_("Compare the address with the server's instructions. It usually ends in /mcp; /sse is the older form.")),
        Step(_('Make the type agree with it: HTTP for /mcp, and "sse" for /sse.')),
        Step(_("If both are right, update the app: older versions know only the older form.")),
    ),
    rules(
        "retired-address incomplete-address "
        "transport-mismatch missing-type contradictory-type ambiguous-transport mcp-remote-transport placeholder"
    ),
    (Cure(cures.newer_transport),),
    phase="start",
)

NOTHING_LISTENING = Cause(
    "nothing-listening",
    (
        _("Nothing is listening on port {port} at the server's address."),
        _("Nothing is listening at the server's address."),
    ),
    (
        sign(
            r"""
            econnrefused(?: \S{0,45}:<port>)?
            connection refused
            actively refused it
            \(os error (?:61|111|10061)\)
            """,
            "fetch failed: connect ECONNREFUSED 127.0.0.1:3845",
        ),
        hint(
            r"""
            unable to connect\. is the computer able to access
            all connection attempts failed
            """,
            "SSE error: Unable to connect. Is the computer able to access the url?",
        ),
    ),
    (
        Step(
            _("An app does not start a server that it reaches by address. Start it, or the program that it is part of.")
        ),
        Step(_("Compare the port, the number after the colon in the address, with the one that the server shows.")),
        Step(_('If the address has "localhost", try "127.0.0.1" in its place.')),
    ),
    rules("docker-loopback-address"),
)

HOST_UNREACHABLE = Cause(
    "host-unreachable",
    (_('The computer cannot reach "{host}".'), _("The computer cannot reach a host that the server needs.")),
    (
        sign(
            r"""
            getaddrinfo (?:enotfound|eai_again|eai_fail) <host>
            enotfound\b(?<![a-z]enotfound)
            eai_again
            e(?:host|net)unreach
            connect etimedout
            code etimedout
            und_err_connect_timeout
            connect timeout error
            dns error
            failed to lookup address
            no such host
            could not resolve host
            getaddrinfo failed
            name or service not known
            nodename nor servname
            temporary failure in name resolution
            network is unreachable
            no route to host
            err_(?:name_not_resolved|proxy_connection_failed|tunnel_connection_failed|internet_disconnected)
            proxy authentication required
            dial tcp \S{1,60} i/o timeout
            npm (?:error|err!) network
            if you are behind a proxy
            client error \(connect\)…(?:timed out|tunnel)
            httpx\.connecttimeout|proxyerror
            """,
            "fetch failed: getaddrinfo ENOTFOUND mcp.tides.example",
        ),
    ),
    (
        Step(_("Check the spelling of the address in the config, and that the computer is online.")),
        Step(_("A company's server may need its VPN.")),
        Step(_('Behind a proxy, set HTTPS_PROXY to its address in the server\'s "env".')),
    ),
    rules("placeholder malformed-url unexpanded-variable"),
    explains=("auth-rejected", "nothing-listening", "startup-too-slow"),
)

CERTIFICATE_UNTRUSTED = Cause(
    "certificate-untrusted",
    (_("A certificate was not trusted. A company's proxy, an antivirus or a private server often causes that."),),
    (
        proof(
            r"""
            --native-tls
            failed to (?:fetch|download):? '?http…invalid peer certificate
            """,
            "Failed to fetch: https://index.example/simple/tides/\n  invalid peer certificate: UnknownIssuer",
            topic="uv",
        ),
        proof(
            r"certificate.verify.failed",
            "[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed",
            topic="python",
        ),
        proof(
            r"""
            self.signed.cert
            unable.to.get.(?:local.)?issuer.cert
            unable.to.verify.(?:the first certificate|leaf.signature)
            invalid peer certificate
            certificate signed by unknown authority
            cert(?:ificate)?.has.expired
            err_(?:cert_authority_invalid|tls_cert_altname_invalid)
            pkix path building failed
            """,
            "fetch failed: self-signed certificate in certificate chain",
        ),
    ),
    (
        Step(_('In the server\'s "env", set UV_NATIVE_TLS to 1, so that uv trusts what the system trusts.'), when="uv"),
        Step(_("Ask the administrator for the certificate of the proxy or the server, as a .pem file."), when="!uv"),
        Step(_('In the server\'s "env", set SSL_CERT_FILE to the full path of that file.'), when="python !uv"),
        Step(
            _(
                'Set NODE_EXTRA_CA_CERTS to the full path of that file: in the server\'s "env" if it has a command, '
                "or else for the app itself."
            ),
            when="!python|uv",
        ),
        Step(_("Do not turn the checking of certificates off: others could then read your keys.")),
    ),
    cures=(
        Cure(cures.variable("UV_NATIVE_TLS", "1"), when="uv"),
        Cure(cures.variable("SSL_CERT_FILE"), answers.CERTIFICATE, "python"),
        Cure(cures.variable("NODE_EXTRA_CA_CERTS"), answers.CERTIFICATE, "program=npx|program=node"),
    ),
)
