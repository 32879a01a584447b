//! Equality for large things that never change once they are made. Only the same one is equal, so comparing is quick.

use crate::{Asset, Imported, Origin, Scene, Scenery};

macro_rules! equal_by_address {
    ($($type:ty),*) => {$(
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }
    )*};
}

equal_by_address!(Asset, Imported, Origin, Scene, Scenery);
