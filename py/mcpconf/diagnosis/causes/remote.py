"""A server at an address cannot be reached, or refuses."""

from __future__ import annotations

from mcpconf.diagnosis.causes.kit import (
    Advice,
    Cause,
    Cure,
    _,
    answers,
    connection_events,
    cures,
    guess,
    hint,
    likely,
    proof,
    rules,
    sign,
)

WRONG_URL_OR_TRANSPORT = Cause(
    "wrong-url-or-transport",
    (_("Something answers at that address, but not as an MCP server of the kind that the app expects."),),
    (
        likely(
            r"""
            non-200 status code \((?:40[0456]|41[05])\)
            posting to endpoint \(http (?:40[0456]|41[05])\)
            40[0456] status (?:sending|connecting)
            405:? \(?method not allowed
            unexpected token '?<
            invalid character '<'
            mcp endpoint not found
            (?:open sse stream|posting to endpoint): (?:not found|method not allowed|bad request|<html|<!doctype)
            no valid session id|missing session id
            """,
            "SSE error: Non-200 status code (405)",
        ),
        sign(
            r"""
            (?:invalid|unexpected|unsupported) content.?type
            expected .{0,40}?content.type.{0,40}?text/event-stream
            cannot (?:post|get) /
            endpoint origin does not match
            client must accept (?:both )?(?:application/json|text/event-stream)
            sse (?:transport|endpoint) (?:is |has been )?(?:deprecated|removed|no longer)
            """,
            "Unexpected content type: text/html",
        ),
        hint(
            rf"""
            {connection_events.STATUS}40[456]\b
            404:? \(?not found
            method not allowed
            <!doctype html
            wrong.version.number
            err_invalid_url|invalid url\b|relative url without a base
            (?:http|status(?: code)?):? \(?(?:30[1278]|410)\b
            """,
            "Connection failed: HTTP 404",
        ),
    ),
    (
        Advice(
            _("Compare the address with the server's instructions. It usually ends in /mcp; /sse is the older form.")
        ),
        Advice(_('Make the type agree with it: HTTP for /mcp, and "sse" for /sse.')),
        Advice(_("If both are right, update the app: older versions know only the older form.")),
    ),
    rules(
        "retired-address incomplete-address "
        "transport-mismatch missing-type contradictory-type ambiguous-transport mcp-remote-transport"
    )
    + rules("placeholder", subject="address"),
    (Cure(cures.newer_transport),),
    phase="start",
)

NOTHING_LISTENING = Cause(
    "nothing-listening",
    (
        _("Nothing is listening on port {port}, at the server's address or at one that the server needs."),
        _("Nothing is listening at the server's address, or at one that the server needs."),
    ),
    (
        sign(
            r"""
            econnrefused(?: \S{0,45}:<port>)?
            connection refused
            actively refused it
            ^curl: \(7\)(?: failed to connect to \S{1,200} port <port>)?
            \(os error (?:61|111|10061)\)
            """,
            "fetch failed: connect ECONNREFUSED 127.0.0.1:3845",
        ),
        hint(
            r"""
            unable to connect\. is the computer able to access
            all connection attempts failed
            err_connection_refused
            error sending request for url \(https?://(?:localhost|127\.0\.0\.1|\[::1\]):<port>
            """,
            "SSE error: Unable to connect. Is the computer able to access the url?",
        ),
    ),
    (
        Advice(
            _("An app does not start a server that it reaches by address. Start it, or the program that it is part of.")
        ),
        Advice(_("If the entry has a command, start what that server needs, such as its database.")),
        Advice(_("Compare the port, the number after the colon in the address, with the one that the server shows.")),
        Advice(_('If the address has "localhost", try "127.0.0.1" in its place.')),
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
            proxy (?:failed|error|connection failed|refused)
            tunneling socket could not be established
            proxyconnect tcp
            (?:unable|failed) to connect to (?:the )?proxy
            """,
            "fetch failed: getaddrinfo ENOTFOUND mcp.tides.example",
        ),
        hint(
            r"""
            error sending request for url \(https://…(?:timed out|connect)
            request failed after \d retries
            """,
            "Request failed after 3 retries",
        ),
        guess(
            r"""
            econnreset
            bad gateway|gateway time-?out
            error sending request for url \(https://
            fetch failed
            """,
            "Error POSTing to endpoint (HTTP 502): Bad Gateway",
        ),
    ),
    (
        Advice(_("Check the spelling of the address in the config, and that the computer is online.")),
        Advice(_("A company's server may need its VPN.")),
        Advice(_('Behind a proxy, set HTTPS_PROXY to its address in the server\'s "env".')),
        Advice(_("mcp-remote uses that proxy only if --enable-proxy is among its arguments.")),
    ),
    rules("placeholder malformed-url unexpanded-variable", subject="address"),
    explains=("auth-rejected", "nothing-listening", "startup-too-slow"),
)

CERTIFICATE_UNTRUSTED = Cause(
    "certificate-untrusted",
    (_("A certificate was not trusted. A company's proxy, an antivirus or a private server often causes that."),),
    (
        proof(
            r"""
            (?:use|with|using) (?:the )?'?--(?:native-tls|system-certs)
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
            err_(?:cert_authority_invalid|tls_cert_altname_invalid)
            pkix path building failed
            failed to verify certificate
            x509: certificate
            """,
            "fetch failed: self-signed certificate in certificate chain",
        ),
        proof(
            r"cert(?:ificate)?.(?:has.|is.)?expired|certificate: expired",
            "Error: certificate has expired",
            topic="expired",
        ),
    ),
    (
        Advice(
            _("The certificate has expired. Check your computer's date, then tell whoever runs the server."),
            when="expired",
        ),
        Advice(
            _(
                'In the server\'s "env", set UV_SYSTEM_CERTS to 1, so that uv trusts what the system trusts. '
                "For uv before 0.11, set UV_NATIVE_TLS to 1 as well."
            ),
            when="uv !expired",
        ),
        Advice(
            _("Ask the administrator for the certificate of the proxy or the server, as a .pem file."),
            when="!uv !expired",
        ),
        Advice(
            _("If that is not enough, ask the administrator for the proxy's certificate, as a .pem file."),
            when="uv !expired",
        ),
        Advice(
            _('In the server\'s "env", set SSL_CERT_FILE to the full path of that file.'), when="python|uv !expired"
        ),
        Advice(
            _(
                'Set NODE_EXTRA_CA_CERTS to the full path of that file: in the server\'s "env" if it has a command, '
                "or else for the app itself."
            ),
            when="!python|uv !expired",
        ),
        Advice(_("Do not turn the checking of certificates off: others could then read your keys.")),
    ),
    cures=(
        Cure(cures.variables(UV_SYSTEM_CERTS="1", UV_NATIVE_TLS="1"), when="uv !expired"),
        Cure(cures.variable("SSL_CERT_FILE"), answers.CERTIFICATE, "python|uv !expired"),
        Cure(cures.variable("NODE_EXTRA_CA_CERTS"), answers.CERTIFICATE, "program=npx|program=node !expired"),
    ),
)
