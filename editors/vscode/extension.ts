import { workspace, type ExtensionContext, type WorkspaceFolder } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

// A server has one root, so each folder of the workspace gets its own.
const clients = new Map<string, LanguageClient>();

function start(folder: WorkspaceFolder): Promise<void> {
  const command = workspace.getConfiguration("shadowscan").get("path", "shadowscan");
  // The pattern is a glob, in which a folder's own brackets and stars must stand for themselves.
  const pattern = folder.uri.fsPath.replace(/[[\]{}*?]/g, "[$&]") + "/**";
  const client = new LanguageClient(
    "shadowscan",
    { command, args: ["lsp"] },
    { workspaceFolder: folder, documentSelector: [{ scheme: "file", pattern }] },
  );
  clients.set(folder.uri.toString(), client);
  return client.start();
}

async function stop(folder: WorkspaceFolder): Promise<void> {
  const client = clients.get(folder.uri.toString());
  clients.delete(folder.uri.toString());
  await client?.stop();
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidChangeWorkspaceFolders(({ added, removed }) => Promise.all([...removed.map(stop), ...added.map(start)])),
  );
  await Promise.all((workspace.workspaceFolders ?? []).map(start));
}

export async function deactivate(): Promise<void> {
  await Promise.all([...clients.values()].map((client) => client.stop()));
}
