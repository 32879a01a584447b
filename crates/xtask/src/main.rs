//! Set-up, serving and testing, run as `cargo xtask TASK`. Each task installs what it lacks.

mod assemble;
mod gallery;
mod package;
mod program;
mod shell;
mod system;
mod tools;

use std::process::Command;

use anyhow::{Result, ensure};

use shell::{announce, cargo, command, run, together};
use tools::Npm;

const USAGE: &str = "usage: cargo xtask TASK

  serve [TRUNK OPTIONS]   serve the page, and rebuild it when a file changes
  build [TRUNK OPTIONS]   build the page into dist/
  package [--debug]       write the binary with the page in it, and the page alone, to target/package/
  test [lint|native|browser|shipping]...
                          run the named checks, or all four
  bench [--json] [--peer DIR] [--baseline DIR] [GROUP]...
                          measure the page against its targets; docs/performance.md lists the groups
  gallery                 render the README's loop and pictures into docs/gallery/
  setup                   install everything that the other tasks need
  assemble                add the scripts, fonts, lessons and wasm to the site (trunk calls this)";

const CHECKS: [&str; 4] = ["lint", "native", "browser", "shipping"];
const SITE: &str = "target/site";
/// Tests compile many shaders and draw little with each, so Mesa's software renderer is told not to optimise them.
const QUICK_MESA: [(&str, &str); 1] = [("GALLIVM_PERF", "nopt")];
/// Several browsers at once already fill the processor, so Mesa's own threads would only wait for one another.
const ONE_THREAD_MESA: [(&str, &str); 1] = [("LP_NUM_THREADS", "0")];
const WASM: &str = "wasm32-unknown-unknown";

fn main() {
    if let Err(error) = run_task() {
        eprintln!("error: {error:#}");
        std::process::exit(1);
    }
}

fn run_task() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        [task @ ("serve" | "build"), ref options @ ..] => trunk(task, options),
        ["package", ref options @ ..] if matches!(options, [] | ["--debug"]) => {
            trunk("build", &["--dist", SITE])?;
            package::package(&shell::root().join(SITE), options.is_empty())
        }
        ["test"] => test(&CHECKS),
        ["test", ref checks @ ..] if checks.iter().all(|check| CHECKS.contains(check)) => test(checks),
        ["bench", ref options @ ..] => bench(options),
        ["setup"] => tools::page_tools().and_then(|()| system::test_packages()).map(drop),
        ["gallery"] => gallery::gallery(),
        ["assemble"] => assemble::assemble(),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            std::process::exit(2);
        }
    }
}

fn trunk(task: &str, options: &[&str]) -> Result<()> {
    let trunk = tools::trunk()?;
    announce("Building the page. The first time takes a few minutes");
    // Trunk takes only `true` or `false` here, and the usual value is 1.
    let no_color = std::env::var_os("NO_COLOR").map(|_| ("NO_COLOR", "true"));
    // Named outright, because a checkout on Windows has no link to it.
    run(command(trunk).args([task, "--config", "trunk.toml", "--skip-version-check"]).args(options).envs(no_color))
}

fn test(checks: &[&str]) -> Result<()> {
    let has = |check: &str| checks.contains(&check);
    // Installing mostly waits for the network and the disk, so the linters run meanwhile.
    let browsers = together(system::test_packages, || if has("lint") { lint() } else { Ok(()) })?;
    if has("browser") || has("shipping") {
        tools::npm_packages(Npm::All)?;
    }
    // The browser's pictures are compared with the command line's.
    if has("native") || has("browser") {
        shell::build_tests()?;
    }
    // The native tests take turns at one device, which leaves a core free for the page and then for its tests.
    together(
        || if has("browser") { browser_tests(&browsers) } else { Ok(()) },
        || if has("native") { native_tests() } else { Ok(()) },
    )?;
    if has("shipping") {
        announce("Installing and packaging");
        node_tests("tests/shipping", &browsers)?;
    }
    announce("All checks passed");
    Ok(())
}

fn native_tests() -> Result<()> {
    announce("Running the native tests");
    run(cargo("test --workspace --locked --no-fail-fast").envs(QUICK_MESA))
}

fn browser_tests(browsers: &system::Browsers) -> Result<()> {
    trunk("build", &["--dist", SITE])?;
    announce("Running the browser tests");
    node_tests("tests/browser", browsers)
}

fn lint() -> Result<()> {
    tools::rust_components()?;
    announce("Running rustfmt, clippy, ESLint and tsc");
    run(&mut cargo("fmt --all --check"))?;
    together(lint_scripts, lint_rust)
}

fn lint_rust() -> Result<()> {
    run(&mut cargo("clippy --workspace --all-targets --locked -- -D warnings"))?;
    // With the page's own profile, its macros and build scripts are compiled only once.
    for features in ["--features=", "--features=served"] {
        run(program::cargo_for_page("clippy", "web").args(["--locked", features, "--", "-D", "warnings"]))?;
    }
    Ok(())
}

fn lint_scripts() -> Result<()> {
    tools::npm_packages(Npm::All)?;
    run(tools::npm_program("eslint").args(["--max-warnings=0", "."]))?;
    run(&mut tools::npm_program("tsc"))
}

fn node_tests(folder: &str, browsers: &system::Browsers) -> Result<()> {
    let files = shell::files_ending(&shell::root().join(folder), ".test.js")?;
    ensure!(!files.is_empty(), "{folder} holds no tests");
    // Three at a time: a software renderer compiles on one core, and with two the processor is a fifth idle.
    let options = ["--test", "--test-concurrency=3", "--test-timeout=1800000", "--test-reporter=spec"];
    let paths = files.iter().map(|name| format!("{folder}/{name}"));
    run(node(browsers)?.args(options).args(paths).envs(QUICK_MESA).envs(ONE_THREAD_MESA))
}

fn bench(options: &[&str]) -> Result<()> {
    // Set-up prints too, and only the rows may reach standard output.
    for task in [&["setup"][..], &["build", "--dist", SITE]] {
        run(command(std::env::current_exe()?).args(task).stdout(std::io::stderr()))?;
    }
    shell::build_tests()?;
    run(node(&system::test_packages()?)?.arg("tests/bench/main.js").args(options))
}

/// Told where the browsers and the command line are.
fn node(browsers: &system::Browsers) -> Result<Command> {
    let mut node = command("node");
    node.envs(browsers.clone()).env("SCUMBLE", shell::built_program("debug", "scumble")?);
    Ok(node)
}
