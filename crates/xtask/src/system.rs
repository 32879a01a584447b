//! What the tests need from the operating system: something to draw with, a few programs, and three browsers.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::shell::{announce, command, find, output, run};

const DRIVERS: [&str; 5] = ["libgl1-mesa-dri", "libgl1", "libegl1", "mesa-vulkan-drivers", "libvulkan1"];
/// They check exports.
const COMPILERS: [&str; 2] = ["glslang-tools", "spirv-cross"];
/// A display, with what a window needs of it.
const DISPLAY: [&str; 6] = ["xvfb", "xdotool", "libx11-xcb1", "libxcursor1", "libxi6", "libxkbcommon-x11-0"];
/// Chromium without its toolbars, which it would otherwise start for each test's window, at a fifth of the suite's time.
const HEADLESS_SHELL: &str = "chromium-headless-shell";
const BROWSER_ADVICE: &str = "install Chromium or Chrome, or set CHROMIUM to the path of one";

/// The path of each, by the name of the variable that passes it to the tests.
pub type Browsers = [(&'static str, PathBuf); 3];

/// Installs what is missing on Debian and Ubuntu, and names it elsewhere.
pub fn test_packages() -> Result<Browsers> {
    let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    let is_like = |family: &str| release.lines().any(|line| line.starts_with("ID") && line.contains(family));
    if is_like("debian") {
        let is_installed = |package: &&str| {
            output(command("dpkg-query").args(["--show", "--showformat=${db:Status-Status}", package]))
                .is_some_and(|status| status == "installed")
        };
        let mut missing = [&DRIVERS[..], &COMPILERS, &DISPLAY].concat();
        missing.extend(if is_like("ubuntu") {
            chromium().is_none().then_some("chromium-browser")
        } else {
            Some(HEADLESS_SHELL)
        });
        missing.extend(firefox().is_none().then_some(if is_like("ubuntu") { "firefox" } else { "firefox-esr" }));
        missing.extend(named("WEBKIT_DRIVER", &["WebKitWebDriver"]).is_none().then_some("webkit2gtk-driver"));
        missing.retain(|package| !is_installed(package));
        apt_install(&missing)?;
    } else if cfg!(target_os = "linux") && !has_vulkan_driver() {
        bail!(
            "the tests need Vulkan: install its loader and a driver (with no GPU, Mesa's lavapipe), and {BROWSER_ADVICE}"
        );
    }
    let windowing = ["Xvfb", "xdotool"].into_iter().filter(|_| cfg!(target_os = "linux"));
    if let Some(program) =
        ["glslangValidator", "spirv-cross"].into_iter().chain(windowing).find(|name| find(&[name]).is_none())
    {
        bail!("the tests need `{program}` on the PATH");
    }
    let chromium = chromium().with_context(|| format!("the tests need a browser: {BROWSER_ADVICE}"))?;
    let firefox = firefox().context("the tests need Firefox: install it, or set FIREFOX to its path")?;
    // WebKitGTK is only for Linux. Elsewhere its own test fails, and the others still run.
    let webkit = named("WEBKIT_DRIVER", &["WebKitWebDriver"]).unwrap_or_else(|| "WebKitWebDriver".into());
    Ok([("CHROMIUM", chromium), ("FIREFOX", firefox), ("WEBKIT_DRIVER", webkit)])
}

fn apt_install(packages: &[&str]) -> Result<()> {
    if packages.is_empty() {
        return Ok(());
    }
    announce(&format!("Installing {} with apt-get", packages.join(", ")));
    let is_root = output(command("id").arg("-u")).is_some_and(|user| user == "0");
    let apt = || {
        let mut apt = command(if is_root { "env" } else { "sudo" });
        apt.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"]);
        apt
    };
    // One unreachable source fails the update, though the rest may have all that is needed.
    if let Err(error) = run(apt().arg("update")) {
        eprintln!("warning: {error:#}");
    }
    run(apt().args(["install", "--no-install-recommends"]).args(packages))
        .with_context(|| format!("install {} and try again", packages.join(", ")))
}

fn has_vulkan_driver() -> bool {
    let folders = ["/usr/share/vulkan/icd.d", "/etc/vulkan/icd.d", "/run/opengl-driver/share/vulkan/icd.d"];
    ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].iter().any(|name| std::env::var_os(name).is_some())
        || folders.iter().any(|folder| fs::read_dir(folder).is_ok_and(|mut drivers| drivers.next().is_some()))
}

/// The program that a variable names, or else the first of some that is found.
fn named(variable: &str, programs: &[&str]) -> Option<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from).or_else(|| find(programs))
}

fn firefox() -> Option<PathBuf> {
    let on_macos = "/Applications/Firefox.app/Contents/MacOS/firefox";
    named("FIREFOX", &["firefox-esr", "firefox", on_macos, r"C:\Program Files\Mozilla Firefox\firefox.exe"])
}

fn chromium() -> Option<PathBuf> {
    let on_linux = [HEADLESS_SHELL, "chromium", "chromium-browser", "google-chrome"];
    let on_macos = ["Chromium", "Google Chrome"].map(|name| format!("/Applications/{name}.app/Contents/MacOS/{name}"));
    let elsewhere = [&on_macos[0], &on_macos[1], r"C:\Program Files\Google\Chrome\Application\chrome.exe"];
    named("CHROMIUM", &[&on_linux[..], &elsewhere].concat())
}
