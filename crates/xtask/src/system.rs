//! What the tests need from the operating system: something to draw with, a few programs, and three browsers.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::shell::{announce, command, find, output, run};

/// Vulkan and OpenGL drivers, the compilers that check exports, and a display with what a window needs of it.
const PACKAGES: [&str; 13] = [
    "libgl1-mesa-dri",
    "libgl1",
    "libegl1",
    "mesa-vulkan-drivers",
    "libvulkan1",
    "glslang-tools",
    "spirv-cross",
    "xvfb",
    "xdotool",
    "libx11-xcb1",
    "libxcursor1",
    "libxi6",
    "libxkbcommon-x11-0",
];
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
        let mut missing: Vec<&str> = PACKAGES.into_iter().filter(|package| !is_installed(package)).collect();
        let browser = if is_like("ubuntu") { "chromium-browser" } else { HEADLESS_SHELL };
        let lacks_browser = chromium().is_none() || browser == HEADLESS_SHELL && !is_installed(&browser);
        missing.extend(lacks_browser.then_some(browser));
        missing.extend(firefox().is_none().then_some(if is_like("ubuntu") { "firefox" } else { "firefox-esr" }));
        missing.extend(webkit_driver().is_none().then_some("webkit2gtk-driver"));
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
    let webkit = webkit_driver().unwrap_or_else(|| "WebKitWebDriver".into());
    Ok([("CHROMIUM", chromium), ("FIREFOX", firefox), ("WEBKIT_DRIVER", webkit)])
}

fn webkit_driver() -> Option<PathBuf> {
    std::env::var_os("WEBKIT_DRIVER").map(PathBuf::from).or_else(|| find(&["WebKitWebDriver"]))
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

fn firefox() -> Option<PathBuf> {
    let places = [
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ];
    std::env::var_os("FIREFOX").map(PathBuf::from).or_else(|| find(&places))
}

fn chromium() -> Option<PathBuf> {
    std::env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| {
        find(&[
            HEADLESS_SHELL,
            "chromium",
            "chromium-browser",
            "google-chrome",
            "/Applications/Chromium.app/Contents/MacOS/Chromium",
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        ])
    })
}
