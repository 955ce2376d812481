//! `perebor games`

use perebor_solver::About;
use serde_json::json;

use crate::failure::Failure;
use crate::output;
use crate::workshop::Workshop;

const WIDTH: usize = 92;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// Describe only this game
    game: Option<String>,
}

pub(crate) fn run(workshop: &Workshop, arguments: &Arguments) -> Result<(), Failure> {
    let games: Vec<About> = match &arguments.game {
        Some(name) => vec![workshop.games.find(name)?.about],
        None => workshop.games.0.iter().map(|entry| entry.about).collect(),
    };
    if workshop.flags.json {
        return output::print_json(&games.iter().map(as_json).collect::<Vec<_>>());
    }
    output::print(games.iter().map(describe).collect::<Vec<_>>().join("\n\n"))
}

fn flag_names(about: &About) -> Vec<&'static str> {
    about.flags.iter().map(|flag| flag.name()).collect()
}

fn as_json(about: &About) -> serde_json::Value {
    json!({
        "name": about.name,
        "aliases": about.aliases,
        "rules": about.rules,
        "notation": about.notation,
        "options": flag_names(about),
        "limit": about.limit,
    })
}

fn describe(about: &About) -> String {
    let (options, aliases) = (flag_names(about).join(" "), about.aliases.join(", "));
    let fields = [
        ("rules", about.rules),
        ("notation", about.notation),
        ("options", &options),
        ("limit", about.limit),
        ("also", &aliases),
    ];
    let lines = fields.iter().filter(|(_, text)| !text.is_empty()).map(|(label, text)| {
        let (first, later) = (format!("  {label:10}"), " ".repeat(12));
        textwrap::fill(
            text,
            textwrap::Options::new(WIDTH).initial_indent(&first).subsequent_indent(&later),
        )
    });
    std::iter::once(about.name.to_owned()).chain(lines).collect::<Vec<_>>().join("\n")
}
