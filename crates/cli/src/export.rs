//! `scumble export`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use scumble_studio::Target;

use crate::{files, stack};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  scumble export workbench --to hlsl -o look
  scumble export my-bench --only brush --set brush.amount=0.7 --to glsl -o brush
  scumble export workbench --model fox.glb --to three -o fox-page")]
pub struct Options {
    /// What to write
    #[arg(long, value_name = "TARGET", ignore_case = true, value_parser = targets())]
    to: Target,
    /// The folder to write into. Files with the same names are replaced, and others are left alone
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    stack: stack::Options,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    let values = Target::ALL.map(|target| PossibleValue::new(target.name()).help(target.purpose()));
    let named = |name: String| Target::ALL.into_iter().find(|target| target.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(values).try_map(move |name| named(name).ok_or("there is no such target"))
}

pub fn run(options: &Options) -> Result<String> {
    let mut arranged = options.stack.open()?;
    let export = pollster::block_on(arranged.studio.export(options.to))?;
    files::write_folder(&options.output, &export.files)?;
    arranged.print_warnings();
    export.notices.iter().for_each(|notice| say!("note: {notice}"));
    Ok(export.files.keys().map(|name| format!("{}\n", options.output.join(name).display())).collect())
}
