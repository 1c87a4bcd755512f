"""The wordings that mark the course of a connection."""

from __future__ import annotations

from mcpconf.diagnosis.patterns import compiled

ATTEMPT = compiled(r"""
    \] initializing server\.\.\.
    \[info\] starting server\s(?!from\s)
    handling (?:create|reload)client action
    \] starting new stdio process
    ': starting connection with timeout
    \] (?:connecting to|reconnecting to|restarting) mcp server
""")
# "Server started and connected successfully" and "Connection state: Running" only mean that a process began.
CONNECTED = compiled(r"""
    'result': \{ '(?:protocolversion|capabilities|serverinfo|tools)'
    message from server: id=0 result
    'method': 'notifications/initialized
    method='notifications/initialized
    successfully connected (?:\(transport|to (?:stdio|sse|streamablehttp|mcp) server|and synced tools|to mcp)
    connection established with capabilities
    \] discovered \d{1,4} tools
    found [1-9]\d{0,3} tools(?:,| and) \d
    listofferings: found [1-9]
    proxy established successfully
    connected to remote server using
    - (?:[✓✔] )?connected$
    'serverinfo': \{
    ^wrote \d{1,12} bytes \(json\) to
    mcp client for .{1,80}? connected
    \] connected to server with transport
    processing request of type (?:server\.py:\d{1,5} )?listtoolsrequest
""")
# The server answered, though perhaps with an error. Unlike a connection, that clears nothing.
ANSWERED = compiled(r"""
    message from server: (?:\{.{0,40}?'result'|id=\d{1,9} result)
    -32601
    processing request of type
    connection closed after \w{1,9} \(cleanly
    tool '[^']{1,80}' completed successfully
    ^failed to list tools:
    error (?:calling|executing) tool\s
    'iserror': (?:true|false)
    'content': \[ \{ 'type': 'text'
    ^'inputschema': \{
""")
TOOL_ERROR = compiled(r"'iserror': true|error (?:calling|executing) tool\s")
TOOL_COUNT = compiled(r"""
    (?:discovered|found) <count> tools?\b
    tools?(?:/list)? count: <count>
""")
# The connection is gone, or never came about.
ENDED = compiled(r"""
    server disconnected
    (?:server |: )transport closed(?! \(intentional)
    connection closed(?! after \w{1,9} \(cleanly)
    client (?:closed|is closing)
    no server info found
    connection state: error
    (?:exited|terminated|quit) (?:with (?:exit )?(?:code|status) [1-9]|before|unexpectedly)
    failed to (?:(?:re)?connect|start|initialize)
    - disconnected
    [✗✘]
    : not connected
    error posting to endpoint
    session not found
    protocol version is not supported
    ^\{'error':\{'code':'
    ^http/[\d.]{1,3}\s[45]\d\d
    ^curl: \(\d
""")
# The program runs, which shows health only where nothing shows otherwise.
ALIVE = compiled(r"""
    (?:running|started|listening) (?:on|via|over|with) stdio
    with transport 'stdio'
    register with lm studio
    deprecationwarning|npm warn deprecated
""")
FALLBACK = compiled(r"""
    fall(?:ing)?.back.to.(?:legacy )?(?:sse|alternate)
    will attempt to fall back
""")
# What follows one of these after a connection is the app closing it.
SHUTDOWN = compiled(r"""
    \] client transport closed
    \] shutting down server
    intentional shutdown
    \] stopping server
    handling deleteclient action
    sending sig(?:int|term) to mcp server
""")
# Blanked before causes are sought. What a tool was asked, and what it answered, may hold any words.
HARMLESS = compiled(r"""
    message from client: (?=.{0,60}?(?:tools/call|prompts/get|resources/read)).*
    message from server: (?=.{0,60}?'result').*
    'content': \[ \{ 'type': 'text', 'text': .*
    '(?:content|structuredcontent)': [\[{].{0,2000}?'iserror': (?:true|false)
    'iserror': true
    ^'(?:description|title|instructions)': .*
    'instructions': .*
    tool '[^']{1,80}' failed after .*
    ^\[mcp-inspector\].*
    ^schema portability:.*
    @modelcontextprotocol/inspector\S{0,20} --cli\s.*
    could not create path aliases.*
    (?:callback|auth|dashboard|metrics|health|web ui|debugger).{0,30}?(?:running|listening|started) (?:on|at).{0,60}
    \[editor -> server\].*
    \[server -> editor\] (?=.{0,60}?'result').*
    (?:failed|error)\s[^:\n]{1,60}: (?:mcperror: )?mcp error -32601
    error(?:: mcp error)?.{0,12}?-32601.{0,40}
    npm warn deprecated (?:(?!npm\s).){0,300}
    (?:deprecation|experimental|user|future)warning: .{0,120}
    if you are developing this mcp server.{0,200}
    no token data found
    warning: failed to hardlink files.{0,300}
""")
# What leads to an HTTP status.
STATUS = r"(?:http(?:/[\d.]{1,3})?|status(?: code)?|error|code|returned)'?:? [('=]?"
