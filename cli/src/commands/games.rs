//! `perebor games`

use perebor_solver::{About, Entry};
use serde_json::json;

use crate::args::GamesArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::output;

const WIDTH: usize = 92;

pub(crate) fn run(context: &Context, arguments: &GamesArgs) -> Result<(), Failure> {
    let games = match &arguments.game {
        Some(name) => std::slice::from_ref(context.games.find(name)?),
        None => context.games.entries(),
    };
    if context.flags.json {
        return output::print_json(&games.iter().map(as_json).collect::<Vec<_>>());
    }
    output::print(games.iter().map(describe).collect::<Vec<_>>().join("\n\n"))
}

fn flag_names(about: &About) -> Vec<&'static str> {
    about.flags.iter().map(|flag| flag.name()).collect()
}

fn as_json(entry: &Entry) -> serde_json::Value {
    let about = &entry.about;
    let named = entry.options().iter().map(
        |option| json!({ "name": option.name, "value": option.placeholder, "help": option.help }),
    );
    json!({
        "name": about.name,
        "aliases": about.aliases,
        "rules": about.rules,
        "notation": about.notation,
        "options": flag_names(about),
        "named_options": named.collect::<Vec<_>>(),
        "limit": about.limit,
    })
}

fn describe(entry: &Entry) -> String {
    let about = &entry.about;
    let named: Vec<_> =
        entry.options().iter().map(|option| format!("{option}: {}", option.help)).collect();
    let (options, aliases) = (flag_names(about).join(" "), about.aliases.join(", "));
    let fields = [("rules", about.rules), ("notation", about.notation), ("options", &options)]
        .into_iter()
        .chain(named.iter().map(|line| ("option", &**line)))
        .chain([("limit", about.limit), ("also", &aliases)]);
    let lines = fields.filter(|(_, text)| !text.is_empty()).map(|(label, text)| {
        let (first, later) = (format!("  {label:10}"), " ".repeat(12));
        textwrap::fill(
            text,
            textwrap::Options::new(WIDTH).initial_indent(&first).subsequent_indent(&later),
        )
    });
    std::iter::once(about.name.to_owned()).chain(lines).collect::<Vec<_>>().join("\n")
}
