//! What can go wrong, in words for the person who asked.

use scumble_render::GpuError;
use scumble_scene::{CommandError, PackageError, ProjectError};
use scumble_shader::export::Untranslatable;

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error(transparent)]
    Package(#[from] PackageError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("cannot open {name}: {cause}")]
    Image { name: String, cause: String },
    #[error("there is no {kind} `{name}`: {hint}")]
    Unknown { kind: &'static str, name: String, hint: String },
    #[error("cannot encode the picture: {0}")]
    Encoding(String),
    #[error("cannot translate the stack: {0}")]
    Untranslatable(#[from] Untranslatable),
    /// A request that is refused, with the reason in words. No caller tells these apart.
    #[error("{0}")]
    BadValue(String),
}

impl Error {
    pub(crate) fn unknown<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Unknown { kind, name: name.to_owned(), hint: scumble_shader::did_you_mean(name, known) }
    }
}
