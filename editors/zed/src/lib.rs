use zed_extension_api::{register_extension, Command, Extension, LanguageServerId, Result, Worktree};

struct Shadowscan;

impl Extension for Shadowscan {
    fn new() -> Self {
        Shadowscan
    }

    fn language_server_command(&mut self, _: &LanguageServerId, folder: &Worktree) -> Result<Command> {
        let command = folder.which("shadowscan").ok_or("shadowscan is not on PATH; install it first")?;
        Ok(Command { command, args: vec!["lsp".into()], env: folder.shell_env() })
    }
}

register_extension!(Shadowscan);
