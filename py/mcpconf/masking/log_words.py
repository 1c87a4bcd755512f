"""The words that errors and logs are made of. A person's name does not belong here, nor what people log in with."""

from __future__ import annotations

from mcpconf.base.patterns import regex
from mcpconf.masking import keywords

_ENGLISH = """
a able abort about above absent absolute accept access accessible acquire across action activate active ad add
additional address adhere adjust after again against agent alive all allocate allow allowlist already also an and
annotation anonymous another any anything anywhere appear application apply approval approve architecture archive are
aren argument array as ask assert associate assume at attach attack attempt attribute authenticate authentication
authority authorization authorize automatic automatically available avoid await back backend bad base basic batch be
because been before begin beginning behind being below between big billing binary binding block body bool boolean
bootstrap both bracket branch break bridge broken browser buffer build built bundle busy but by byte cache call
callback can cancel cancelled cannot capability case catch cause certificate chain challenge change channel character
charset chat check child choose chosen chunk class clean cleanly cleanup clear client clone close code column combine
come command commit common compatibility compatible compile compiler complete completion component compromise compute
computer conclude configuration configure confirm conflict connect connection connectivity consider console constraint
constructor contain container content context continue contribute control conversation cookie copy correct corrupt
could couldn count crash crashed create credential critical current custom daemon damage data database date deadline
debugging declaration declare decode default define definition delete denied deny depend dependency deprecate
deprecation describe description deserialize desktop destination destroy destructive detail detect determine develop
developer device diagnostic did didn different digit directory disable disallow disconnect discover discovery disk
distribution do document documentation does doesn domain don done down download drop due duplicate during dynamic each
early editable effect either element else emit empty enable encode encounter end endpoint engine enough ensure enter
enterprise entity entry environment error escape establish even event every exact example exceed except exception
exchange exclude executable execute execution exist exit expand expect expire explicit explicitly export expression
extension external extra fail failure fall fallback fast fatal fell fetch few field file filename filter find fine
finish first fix flag flow folder follow for forbidden force fork form format formatted forward found frame fresh from
frozen full function functionality further generate generation generic get give given global go gone good got grant
greater group guidance had handle handler handshake hang has hasn have haven head header health healthy help helper
here hidden high higher hint hoc how however identifier identity idle if ignore illegal image immediately implement
import in include incompatibility incompatible incomplete incorrect increase indentation index indicate information
initial initialization initialize input inside inspect inspector install installable installation installer instance
instead instruction insufficient integer intentional interactive internal internet interpreter interrupt into invalid
invoke is isn issue issuer it item its just keep kept key keyword kill kind know known label lack language large
larger last later launch launcher layer leaf least left legacy length less level library like likely limit line link
linker list listen listener literal load loader loading local locally locate location lock lockfile log logged login
long longer look loop loopback lost low main make malformed manage manager manifest manual manually many map match
maximum may maybe mean meant memory message metadata method might migration minimum minus misdirect mismatch miss
missing mode model module more most mount move multiple must mutually name native navigate near need negotiate
negotiation neither nested network never new newer next nor not note nothing notice notification now number object
obtain occur occurred of offering old older once one only open operable operand operation operator option optional or
organisation organization origin other otherwise our out outdated output outside over override overwrite own owner
package page panic parameter parent parse part partial pass password path pattern pause peer pending per perform
performance perhaps permission permit permitted persist personal pinned pipe plain plan please plugin point policy
port portability position possible possibly prefix prepare present prevent previous print probably probe problem
process profile program progress project promise prompt proper property protect protection protocol prototype provide
provider publish pull put query queue quit quota raise range rate raw reach read readable reader ready reason rebind
receive recent recognize recommend reconnect reconnection record redirect reference refresh refuse register
registration registry regular reject rejection related relative release reload remove rename repeat replace reply
report repository request require requirement reset resolution resolve resource respawn respond response restart
restrict result retrieve retry return review revoke right root route rule running runtime safe same sandbox satisfy
save say schema scheme scope script search second secret section secure security see seem select self send sent
sequence serialize service session setting severity shall share shell shorthand should show shut shutdown side sign
signal signature since single site size skip skipped skipping so socket solution some something source space spawn
specific specification specified specify split stack standard startup state statement status step still stop stopped
storage store strategy stream streamable strict string subprocess subscribe succeed success successful successfully
such suggest supply support suppress sure switch symbol sync syntax system table tag take target task template
temporary term terminal terminate test than that the their them there therefore these they this those thread through
throw thrown tick time timeout timestamp title to token too took top total traceback trail transform transport trigger
troubleshoot truncate trust try tunnel tuple turn twice type unable unauthenticated unauthorized unavailable unbound
uncaught undefined under unexpected unexpectedly unhandled union unique unknown unless unreachable unrecognised
unrecognized unresolved unsafe unsatisfiable unset unspecified unsupported unterminated until untrusted update upgrade
usage use user usually utility valid validate validation value variable verification verifier verify version very via
violation visit visual wait want was wasn way we well were what when where whether which while whitespace why wide
will window with within without won work worker workspace would wrap wrapper writable write written wrong wrote yet
you your
"""
_TECHNICAL = """
abi addr addrinfo aifc allof altname amd anthropic anyof api app appdata arg argv arm asar ascii async asyncio
asyncore atlas attr audioop auth aws azure bash bat bearer bin blob bun bunx cacache cargo cert cgi charmap chdir cjs
claude cli cline cmd cmdlet codec codex com config conn const copilot core coroutine cors cp cpu cpython crypto csrf
curl cursor cwd darwin datetime def deno dep desc dest dial dir dirname dist distutils dll dlopen dns doc docker
doctype dotnet dyld dylib eacces eaddrinuse eai ebadengine ebusy econnrefused econnreset eexist ehostunreach
eintegrity einval eisdir electron elf elifecycle emfile enametoolong enetunreach enoent enoexec enospc enotdir
enotempty enotfound entrypoint enum env eof eperm epipe eresolve erofs err errno es esm etarget etimedout euc exe exec
fastmcp fd fmcp fs gb gbk gcc gemini getaddrinfo git github glibc goose gyp html http httpx hub id idempotent imghdr
imp impl importlib init int io ip ipv jarfile java jis js json jsonc jsonrpc keychain keyring kiro lang latin len lib
linux lm localhost lookup lstat macos maturin max mb mbcs md meta microsoft mime min mjs mkdir modelcontextprotocol
mpc ms msg nan net node nodejs nodename non notarget notfound notsup npm npx numpy nvm oauth obj ok onclose onedrive
oneof onerror onexit openai opencode openid org os param pid ping pip pipx pkce pkg pkix pnpm podman pos posix post
powershell pre printenv proc proxyconnect publickey pwsh py pyaudioop pydantic pyo pypi pyproject python re ref regex
repo req res rmcp rpc runpy rust sdk sec serde servname setuptools sh sha sigabrt sigint sigkill sigsegv sigterm sock
spawnargs src ssl stat stderr stdin stdout str studio sudo sys syscall tar tarball tcp telnetlib tls tmp toml tomllib
ts tsc tty udp uid undici unicode unix uri url usr utf uv uvicorn uvx var venv vite vscode webpack wheel whl win
windsurf wsl www xml yaml yarn zed zod zsh
"""
# Windows words its errors in the user's language.
_OTHER_LANGUAGES = """
accès accéder actuellement au autre befehl car ce cet cette chemin commande da de der des du dış en entweder erreur
est et externe exécutable falsch fichier gefunden geschrieben herkend il impossible interne introuvable ist iç jest
konnte la le les ne nicht nie niet não oder ou par pas peut pour processus programme qu que reconhecido reconnu
reconoce refusé riconosciuto rozpoznawana rozpoznawany se spécifié tant trouver un une utilisé werden wordt ya è
внешней внутренней или командой не является 不是内部或外部命令 也不是可运行的程序 或批处理文件
"""
_WORDS = frozenset(f"{_ENGLISH} {_TECHNICAL} {_OTHER_LANGUAGES} redacted".split()).union(
    keywords.CHOICES, keywords.SUBCOMMANDS, keywords.URL_STEPS
)
_PIECE = regex(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]++|\d++")
# As in utf-8, win32, x86_64 and E404.
_FIGURES = regex(
    r"(?:(?i:utf-?8)|(?:win|Win|[xs]|arm|amd|int|sha|base|ipv|python|oauth|node|cp|Non-|E|v|P)\d{1,3}(?:_64|\.\d\d?)?)(?!\d)"
    r"|(?<=\.)\d{1,3}(?=\.)|(?<==)\d{1,3}$|^%\d$|(?<=[A-Z]{3})(?:ing|ed)\b"
)
_ENDINGS = {"s": "", "es": "", "ies": "y", "d": "", "ed": "", "ied": "y", "ing": "", "ly": ""}


def is_log_wording(text: str) -> bool:
    """Whether a word is made of nothing but these, as `ModuleNotFoundError` and `tools/list` are."""
    pieces = _PIECE.findall(_FIGURES.sub("", text))
    # Letters alone could spell out anything.
    is_spelt_out = sum(len(piece) < 3 for piece in pieces) > 2
    return not is_spelt_out and all(_is_known(piece.lower()) for piece in pieces)


def _is_known(word: str) -> bool:
    if word in _WORDS or (len(word) == 1 and word.isalpha()):
        return True
    stems = (word.removesuffix(ending) + last for ending, last in _ENDINGS.items() if word.endswith(ending))
    return any(len(stem) > 1 and (stem in _WORDS or f"{stem}e" in _WORDS) for stem in stems)
