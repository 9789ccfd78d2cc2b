//! `gainsay completions` and `gainsay man`: what a shell and `man` know of the commands.

use std::fs;
use std::path::Path;

use clap::Command;
use clap_complete::Shell;

use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

pub fn completions(shell: Shell, mut command: Command) -> CommandResult {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "gainsay", &mut script);
    output::text(&String::from_utf8_lossy(&script))?;
    Ok(Conclusion::NothingFound)
}

pub fn pages(folder: &Path, command: Command) -> CommandResult {
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(command, folder))
        .map_err(|cause| {
            Failure::Unable(format!("error: cannot write {}: {cause}", folder.display()))
        })?;
    Ok(Conclusion::NothingFound)
}

/// The end of a command's help. Each line is what follows `gainsay`.
pub fn examples(lines: &[&str]) -> String {
    let lines = lines.iter().map(|line| format!("\n  gainsay {line}"));
    "Examples:".to_owned() + &lines.collect::<String>()
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::Arguments;

    #[test]
    fn every_command_of_a_language_has_examples_that_it_accepts() {
        let whole = Arguments::command();
        let commands = whole.get_subcommands().flat_map(Command::get_subcommands);
        for command in commands.chain([&whole]) {
            let help = command
                .get_after_help()
                .unwrap_or_else(|| panic!("{command} has no example"))
                .to_string();
            for line in help.lines().skip(1) {
                let parsed = Arguments::try_parse_from(shell_words::split(line).unwrap());
                assert_eq!(parsed.err().map(|error| error.to_string()), None, "{line}");
            }
        }
    }
}
