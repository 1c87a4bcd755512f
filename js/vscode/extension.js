// Starts `mcpconf lsp`, which decides which files are MCP configs and does all of the checking.
import { homedir } from "node:os";
import { commands, env, window, workspace } from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";

const FILES = "**/*.{json,jsonc,toml,yaml,yml,txt}";
const IS_FRENCH = env.language.startsWith("fr");
const NOT_STARTED = IS_FRENCH
  ? "« mcpconf lsp » n’a pas démarré. Installez mcpconf[lsp], ou indiquez son chemin complet dans le réglage mcpconf.path."
  : '"mcpconf lsp" did not start. Install mcpconf[lsp], or give its full path in the setting mcpconf.path.';

let client;

async function start() {
  const settings = workspace.getConfiguration("mcpconf");
  const server = {
    command: settings.get("path").replace(/^~(?=[\\/])/, homedir) || "mcpconf",
    args: ["lsp", "--lang", IS_FRENCH ? "fr" : "en", ...settings.get("arguments")],
    // Windows looks for a program in the working folder first, and a project's folder may be a stranger's.
    options: { cwd: homedir() },
  };
  client = new LanguageClient("mcpconf", "mcpconf", server, {
    documentSelector: ["file", "vscode-userdata"].map((scheme) => ({ scheme, pattern: FILES })),
    revealOutputChannelOn: RevealOutputChannelOn.Never,
  });
  try {
    await client.start();
  } catch {
    // With a button, the message stays until it is read.
    window
      .showErrorMessage(NOT_STARTED, IS_FRENCH ? "Ouvrir le réglage" : "Open the setting")
      .then((clicked) => clicked && commands.executeCommand("workbench.action.openSettings", "mcpconf.path"));
  }
}

export async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

async function restart() {
  await deactivate();
  await start();
}

export async function activate(context) {
  context.subscriptions.push(
    commands.registerCommand("mcpconf.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("mcpconf") && restart()),
  );
  await start();
}
