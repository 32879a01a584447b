//! What every file can name without declaring it.

use std::sync::LazyLock;

use super::Syntax;

macro_rules! files {
    ($($name:literal),*) => {
        /// Each file of the prelude, by name.
        pub const PRELUDE_FILES: &[(&str, &str)] =
            &[$(($name, include_str!(concat!("../../../../shaders/prelude/", $name, ".wgsl")))),*];
        pub const PRELUDE_TEXT: &str =
            concat!($(include_str!(concat!("../../../../shaders/prelude/", $name, ".wgsl")), "\n"),*);
    };
}

files!(
    "hooks", "frame", "time", "noise", "color", "texture", "picture", "shadow", "field", "world", "trigger", "lamps"
);

/// The files of the prelude, each followed by a line break.
pub static PRELUDE: LazyLock<Syntax> = LazyLock::new(|| Syntax::read(PRELUDE_TEXT, false));
pub static BUILT_INS: LazyLock<Syntax> =
    LazyLock::new(|| Syntax::read(include_str!("../../../../shaders/reference/builtins.wgsl"), false));
