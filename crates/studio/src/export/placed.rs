//! Placed assets as JSON transforms, for another engine to put its own models on.

use scumble_scene::{Placed, Placing};
use serde_json::{Value, json};

use super::values::{list, short};

/// As a glTF node has them.
pub fn transform_of(placing: &Placing) -> Value {
    json!({
        "name": placing.name(),
        "translation": list(&placing.position().to_array()),
        "rotation": list(&placing.rotation().normalize().to_array()),
        "scale": vec![short(placing.scale()); 3],
    })
}

/// A list with a line for each copy.
pub fn write(placed: &Placed) -> String {
    let line = |placing: &Placing| {
        let mut copy = transform_of(placing);
        copy["asset"] = json!(&*placing.asset);
        format!("\n  {copy}")
    };
    format!("[{}\n]\n", placed.in_order().into_iter().map(line).collect::<Vec<_>>().join(","))
}
