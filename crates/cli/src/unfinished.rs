//! Files that are still being written, which Ctrl+C takes away.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// How their names start.
pub const PREFIX: &str = ".scumble-";
/// What shells expect of a program that Ctrl+C has stopped.
const INTERRUPTED: i32 = 130;

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Ctrl+C waits for as long as this is held.
pub struct Uninterrupted(MutexGuard<'static, Vec<PathBuf>>);

impl Uninterrupted {
    pub fn begin() -> Self {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| _ = ctrlc::set_handler(clean_up_and_exit));
        Self(PATHS.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Lets Ctrl+C through again, to remove a file if it is still there.
    pub fn end_removing(mut self, path: &Path) {
        self.0.retain(|earlier| earlier.exists());
        self.0.push(path.to_owned());
    }
}

fn clean_up_and_exit() {
    let held = Uninterrupted::begin();
    held.0.iter().for_each(|path| _ = std::fs::remove_file(path));
    // A normal exit runs the graphics driver's destructors while other threads still use it, which can crash.
    signal_hook::low_level::exit(INTERRUPTED);
}
