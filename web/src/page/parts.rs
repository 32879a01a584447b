//! The parts of this program that are fetched when they are first needed.
//!
//! A feature declares its own way into a part with `parts!`, and many features may name one part. The build moves
//! whatever only those functions reach into a file for each part. A direct call from elsewhere still works, but brings
//! that code back into the first download.
//!
//! The parts are `interface`, `panels`, `importers`, `meshes`, `exporters`, `lessons`, `explore` and `retired`.

use std::pin::Pin;

use scumble_studio::Error;
use wasm_split_helpers::SplitLoaderError;

/// Asking again fetches again.
#[derive(Debug, thiserror::Error)]
#[error("part of the page did not load. Check the connection and try again, or reload the page")]
pub struct NotLoaded;

impl From<SplitLoaderError> for NotLoaded {
    fn from(_: SplitLoaderError) -> Self {
        Self
    }
}

impl From<NotLoaded> for String {
    fn from(error: NotLoaded) -> Self {
        error.to_string()
    }
}

impl From<NotLoaded> for Error {
    fn from(error: NotLoaded) -> Self {
        Self::BadValue(error.into())
    }
}

/// Work that is awaited through a pointer, so that its code stays in its part.
pub type Work<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Each line gives a part, a function that fetches it, and what that function then returns.
macro_rules! parts {
    ($($(#[$doc:meta])* $part:ident::$name:ident: $type:ty = $value:expr;)*) => {$(
        $(#[$doc])*
        #[cfg(not(feature = "served"))]
        #[wasm_split_helpers::wasm_split($part, fallible)]
        pub fn $name() -> Result<$type, crate::page::parts::NotLoaded> {
            Ok($value)
        }

        #[cfg(feature = "served")]
        pub async fn $name() -> Result<$type, crate::page::parts::NotLoaded> {
            Ok($value)
        }
    )*};
}
pub(super) use parts;
